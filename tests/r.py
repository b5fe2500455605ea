"""R as an oracle, for the machines that have it."""

import json
import shutil
import subprocess

import numpy as np

HAS_R = shutil.which("Rscript") is not None
_PRINT_FUNCTION = """
print_json <- function(x) {
  cells <- if (is.character(x)) encodeString(x, quote='"') else sprintf("%.17g", as.numeric(x))
  cat("[", paste(ifelse(is.na(x), "null", cells), collapse=","), "]\\n")
}
"""


def format_r_vector(values):
    return f"c({', '.join(map(json.dumps, np.ravel(values).tolist()))})"


def format_r_frame(columns):
    arguments = ",\n".join(f"{name}={format_r_vector(column)}" for name, column in columns.items())
    return f"data.frame({arguments})"


def run_r(expressions, preamble=""):
    """Evaluate `expressions` in R after `preamble`, and return each value as a list."""
    script = "\n".join(
        [_PRINT_FUNCTION, preamble, *(f"print_json({expression})" for expression in expressions)]
    )
    process = subprocess.run(["Rscript", "-"], input=script, capture_output=True, text=True)
    assert process.returncode == 0, process.stderr
    return [json.loads(line) for line in process.stdout.splitlines()]
