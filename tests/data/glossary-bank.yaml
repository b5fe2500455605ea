bank: g
title: A bank with a glossary
lessons:
  - id: spread
    title: How far estimates vary
    text: The text of the first lesson.
    terms:
      error: The estimate minus the truth.
      standard error (SE): The SD of an estimate, $\sigma/\sqrt{n}$ for a mean.
      Type: A term that is also the name of a field.
      bias: The mean error, or lean.
    formulas:
      SE of a mean: $$ \frac{\sigma}{\sqrt{n}} $$
  - id: testing
    title: Tests of hypotheses
    text: The text of the second lesson.
    terms:
      p-value: The probability, under the null, of a result at least this extreme.
      null hypothesis: The claim that a test assumes.
      odds ratio (OR): One odds divided by another.
      Šidák's correction: A correction for <b>many</b> tests.
    formulas:
      z statistic: z = \frac{\bar x - \mu}{SE}
questions:
  - id: se
    lesson: spread
    type: numeric
    prompt: What is the standard error of a mean of 25 values, if the SD is 10?
    answer: 2
    mistakes:
      - {answer: 0.4, why: Divide by the square root of n.}
      - {answer: 10, why: That is the SD of one value.}
  - id: claim
    lesson: testing
    type: choice
    tags: [claims]
    prompt: Which does a test assume?
    choices:
      - {text: The null., correct: true}
      - {text: The alternative., why: A test computes its p-value under the null.}
