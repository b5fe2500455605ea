# For snapshots. Nothing here is drawn at random or shuffled, so no library's version can change it.
bank: fixed
title: Fixed data

lessons:
  - id: centre
    title: Mean and median
    text: |
      ## Two centres

      The **mean** is $\bar x = \frac{1}{n} \sum x_i$, and the *median* is the middle value.

      - An outlier moves the mean.
      - `median(x)` hardly notices it.

  - id: slope
    title: What a slope does
    knobs:
      b: {values: [1, 2, 3], default: 2, label: Slope}
      a: {values: [0, 5], label: Intercept}
    let:
      x: [0, 1, 2, 3, 4]
    text: |
      Each step in x adds {{ b }} to y.

      {{ line(x, a + b * x, x_label="x", y_label="y", y_limits=[0, 20]) }}

questions:
  - id: choice
    type: choice
    tags: [centre]
    shuffle: false
    prompt: Which of these does one outlier move **most**?
    choices:
      - {text: The median, why: It depends only on the middle of the data.}
      - {text: The mean, correct: true, why: Every value counts in the sum.}
      - The mode

  - id: many
    type: choice
    tags: [spread]
    many: true
    shuffle: false
    prompt: Which of these measure spread?
    choices:
      - {text: 'The variance, $\sigma^2$', correct: true}
      - The mean
      - {text: The range, correct: true}

  - id: text
    type: text
    tags: [centre]
    lesson: centre
    prompt: What is the middle value of sorted data called?
    accept: [median]

  - id: open
    type: open
    prompt: Why report the median of incomes?
    answer: A few very large incomes pull the mean above what most people earn.
    points: [Incomes are skewed, The median resists outliers]

  - id: numeric
    type: numeric
    tags: [centre]
    let:
      wait: [2, 3, 3, 5, 8, 12]
    data: [wait]
    prompt: |
      Six people waited for a bus. What is their mean wait?

      {{ table(wait=wait) }}
    answer: mean(wait)
    decimals: 1
    unit: minutes
    hints: [Add them up and divide by six.]
    mistakes:
      - {answer: median(wait), why: That is the median.}
    solution: The waits add up to {{ sum(wait) }}.

  - id: interval
    type: numeric
    tags: [spread]
    prompt: An estimate is 10, with a margin of 2.5. Give the interval.
    answer: [7.5, 12.5]
    decimals: 1

  - id: parts
    type: parts
    tags: [spread]
    let:
      sales: [4, 9, 6]
    prompt: '{{ bars(["north", "south", "west"], sales, title="Sales") }}'
    parts:
      - {id: total, type: numeric, kind: count, prompt: How many were sold?, answer: sum(sales)}
      - id: most
        type: choice
        shuffle: false
        prompt: Who sold most?
        choices: [North, {text: South, correct: true}]
