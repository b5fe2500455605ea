"""The keys of a numeric part by each valid method, and the method that the part requires."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from drill.bank.parts import NumericPartSpec
from drill.core.errors import DrillError, suggest_spelling
from drill.formula.methods import Method
from drill.formula.scope import Scope
from drill.formula.values import AnnotatedValue, MethodAlternative, Value
from drill.questions.numeric.key import NumericKey, build_key
from drill.questions.sampling import locate_errors


@dataclass(frozen=True)
class MethodKeys:
    """The keys by each method.

    `main` is displayed, and `required_method` is the part's `method`.
    """

    main: NumericKey
    required_method: Method | None
    _alternatives: tuple[MethodAlternative, ...]
    _spec: NumericPartSpec
    _scope: Scope

    @classmethod
    def build(cls, spec: NumericPartSpec, scope: Scope) -> Self:
        """Evaluate `spec.answer`, and build the main key by the required method, if any."""
        with locate_errors("answer"):
            result = scope.evaluate(spec.answer)
        annotated_value = result if isinstance(result, AnnotatedValue) else AnnotatedValue(result)
        required_method = None
        alternatives = annotated_value.alternatives
        if spec.method:
            with locate_errors("method"):
                required_method = _find_method(spec.method, annotated_value)
                if required_method not in annotated_value.methods:
                    result, alternatives = _switch_method(annotated_value, required_method)
        return cls(build_key(spec, result, scope), required_method, alternatives, spec, scope)

    @cached_property
    def alternative_keys(self) -> dict[Method, NumericKey]:
        """The key by each other method. They are computed lazily, since some are slow."""
        return dict(self._iter_alternative_keys())

    @property
    def accepted_alternatives(self) -> dict[Method, NumericKey]:
        """The alternative keys that are marked right."""
        if self._spec.tolerance or self._spec.accept:
            return {}
        if not self.required_method:
            return self.alternative_keys
        name = self.required_method.name
        if all(alternative.method.variant_of != name for alternative in self._alternatives):
            return {}
        return {
            method: key
            for method, key in self.alternative_keys.items()
            if method.variant_of == name
        }

    def _iter_alternative_keys(self) -> Iterator[tuple[Method, NumericKey]]:
        spec = self._spec.model_copy(update={"decimals": self.main.decimals})
        for alternative in self._alternatives:
            if alternative.value is None:
                continue
            # A method may give no usable key on this draw.
            with suppress(DrillError):
                key = build_key(spec, alternative.value, self._scope)
                if key.value.shape == self.main.value.shape:
                    yield alternative.method, key


def _find_method(name: str, result: AnnotatedValue) -> Method:
    all_methods = (*result.methods, *(alternative.method for alternative in result.alternatives))
    methods_by_name = {method.name: method for method in all_methods}
    if name in methods_by_name:
        return methods_by_name[name]
    if not methods_by_name:
        raise DrillError(
            f"There is no method called `{name}` here: drill knows only one way to compute this "
            "key. Drop `method`, and name the method in the prompt."
        )
    raise DrillError(
        f"There is no method called `{name}` for this "
        f"key.{suggest_spelling(name, methods_by_name)} "
        f"Its methods are {', '.join(methods_by_name)}."
    )


def _switch_method(
    result: AnnotatedValue, method: Method
) -> tuple[Value, tuple[MethodAlternative, ...]]:
    """Return the value of `result` by `method`, and its alternatives, including the default."""
    alternatives = {alternative.method: alternative for alternative in result.alternatives}
    value = alternatives.pop(method).value
    if value is None:
        raise DrillError(
            f"The method `{method.name}` gives no key on this draw. "
            "Add a `require` that rules such draws out, or choose another method."
        )
    default_alternative = MethodAlternative(result.methods[0], lambda: result)
    return value, (default_alternative, *alternatives.values())
