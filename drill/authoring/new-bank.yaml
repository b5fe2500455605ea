# yaml-language-server: $schema=drill.schema.json
# The line above lets an editor complete and validate this file.
#
#   drill preview FILE        see each question, reloaded as you save
#   drill check FILE          look for faults in 100 variants of each
#   drill study --bank FILE   study it now; `drill add FILE` makes it daily

bank: my-bank
title: My bank

questions:
  # History follows the id, so reword freely but keep the id.
  - id: standard-error
    type: numeric
    # Drawn afresh at each showing. Round here, so that the key uses what the learner sees.
    let:
      n: pick([16, 25, 36, 64, 100])
      s: round(uniform(4, 30), 1)
    # What the learner may use in the scratchpad and in the answer box.
    data: [n, s]
    prompt: |
      A sample of {{ n }} delivery times has a standard deviation of {{ s }} minutes.
      What is the standard error of their mean?
    answer: s / sqrt(n)
    unit: minutes
    mistakes:
      - answer: s / n
        why: That divides by $n$. Divide by $\sqrt{n}$.
    hints:
      - Averaging $n$ values divides their variance by $n$.
    solution: |
      $s / \sqrt{n} = {{ s }} / \sqrt{{{ n }}} = {{ s / sqrt(n):.3g }}$ minutes.

  - id: one-outlier
    type: choice
    prompt: One delivery in a hundred is logged as taking a week. Which summary moves least?
    choices:
      - text: The median
        correct: true
        why: It depends only on the order of the values.
      - text: The mean
        why: Every value pulls on the mean, in proportion to its size.
      - The standard deviation

  - id: why-sample-at-random
    type: open
    prompt: Why pick the deliveries to time at random, rather than taking the morning's?
    answer: |
      Morning deliveries may differ from the rest, and timing more of them would not remove
      that bias. Random picks leave only noise, which shrinks as the sample grows.
    points:
      - A convenient sample can be biased
      - More data reduces noise but not bias
