bank: intervals
title: Standard errors and intervals

lessons:
  - id: standard-error
    title: The standard error
    needs: [estimators/n-minus-one, describing/spread, probability/expected-value]
    let:
      ms: round(normal(200, 40, 9))
      s: sd(ms)
      k: integers(75, 91)
      rate: k / 100
      rate_se: sqrt(rate * (1 - rate) / 100)
    text: |
      A **distribution** says how often each value comes up. Imagine repeating your study many times,
      with a fresh sample each time. The estimates would form a distribution of their own, the
      **sampling distribution**. Its SD is the **standard error** (SE).

      Keep the two spreads apart. The SD of the data says how much single values differ, and more data
      does not shrink it. The SE says how much the *estimate* would differ between samples, and more
      data does.

      One sample is enough to estimate the SE. For the mean of $n$ independent values with sample SD $s$, and
      for a share $\hat p$ of $n$ independent trials:

      $$\text{SE}(\bar x) = s/\sqrt{n}$$

      $$\text{SE}(\hat p) = \sqrt{\hat p(1-\hat p)/n}$$

      This is the **√n law**: halving the error takes four times the data.

      ## Worked example

      Nine random requests took {{ ms }} ms.

      1. Their mean is {{ mean(ms):.1f }} ms, and their SD is {{ s:.2f }} ms.
      2. The SE of the mean is ${{ round(s, 2) }}/\sqrt{9} = {{ round(s, 2) / 3:.1f }}$ ms. That is roughly
         how far such a mean strays from the true one.
      3. With 36 requests, expect a similar SD, but an SE about half as large.

      For a share, suppose that a model gets {{ k }} of 100 examples right. The SE of its accuracy is
      $\sqrt{{{ rate }} \times {{ 1 - rate }} / 100} = {{ rate_se:.3f }}$, or {{ 100 * rate_se:.1f }} points.

      ## The usual mistake

      The number of rows gets used as $n$ when the rows were not drawn independently. If you draw a few
      users or documents and take many rows from each, those rows tend to resemble each other. They are
      worth fewer than $n$ independent ones, so the formulas come out too small. If the groups are of
      similar size, take one mean for each group, and find the SE from those.

      The formulas can also come out too large. They suppose that you leave most of the population
      unmeasured, and a sample that covers nearly all of it has far less error.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      ms = np.array([{{ ms }}])
      print(ms.std(ddof=1))  # {{ s:.2f }}
      print(stats.sem(ms))  # {{ s / 3:.2f }}

      p = {{ k }} / 100
      print(np.sqrt(p * (1 - p) / 100))  # {{ rate_se:.3f }}
      ```

  - id: central-limit
    title: Why means look normal
    needs: [standard-error, distributions/normal, describing/histograms]
    seed: 3
    let:
      single: exponential(10, 1500)
      means: mean(exponential(10, [1500, 100]))
      limit: pick([10.8, 10.9, 11.2, 11.4])
      z: limit - 10
      chance: 1 - normal_cdf(z)
    text: |
      The **central limit theorem** (CLT) says that the mean of many independent values from one
      distribution is close to normal, provided that their variance is finite. The bell is centred on
      the true mean, and its SD is $\sigma/\sqrt{n}$. The data themselves keep their shape: these
      waits are skewed to the right, however many you collect.

      {{ panels(histogram(single, title="Single waits", x_label="seconds"), histogram(means, title="Means of 100 waits", x_label="seconds", x_limits=[6, 14])) }}

      A normal value falls within 1 SD of its centre 68% of the time, and within 1.96 SDs 95% of the
      time. Its distance from the centre, counted in SDs, is called $z$. That has the **standard normal**
      distribution, with a mean of 0 and an SD of 1. `normal_cdf(z)` gives the probability of a value
      below $z$, which is the area under the bell to its left.

      ## Worked example

      The waits have a mean of 10 s and an SD of 10 s. How often does the mean of 100 exceed {{ limit }} s?

      1. The SE is $10/\sqrt{100} = 1$ s.
      2. The limit is $z = ({{ limit }} - 10)/1 = {{ z }}$ SEs above the centre.
      3. The area above it is `1 - normal_cdf({{ z }})`, or {{ chance:.3f }}.
      4. As a check, {{ mean(means > limit):.1% }} of the 1,500 means in the plot exceed the limit.

      ## The usual mistake

      "Thirty values are enough" is not a rule. A dozen can do for tame, symmetric data. It can take
      thousands when there are **heavy tails**, which means that rare, huge values turn up far more often
      than in a bell. Prices and file sizes often look **lognormal**: their logarithm is normal. (For the
      **standard lognormal**, it is standard normal.) Means of a few dozen such values are still skewed.

      Tails can be so heavy that the variance is infinite. If the mean is still finite, the average
      settles on it, but more slowly than the √n law says. With heavier tails still, there is no finite
      mean, and the average never settles. The ratio of two independent normal values centred on zero is
      like that, because a divisor near zero gives a value that outweighs all the rest.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      print(stats.norm.sf({{ limit }}, loc=10, scale=10 / np.sqrt(100)))  # {{ chance:.3f }}

      rng = np.random.default_rng(0)
      means = rng.exponential(10, size=(50_000, 100)).mean(axis=1)
      print(np.mean(means > {{ limit }}))  # about {{ chance:.2f }} ± 0.01
      ```

  - id: confidence
    title: What 95% means
    needs: [central-limit, distributions/normal]
    let:
      m: integers(180, 260)
      s: 20 * integers(3, 7)
      se: s / 20
      ends: m + [-1, 1] * normal_quantile(0.975) * se
    text: |
      An unbiased, normal estimate lands within 1.96 SEs of the truth in 95% of samples. So, in 95% of
      samples, the truth is within 1.96 SEs of the estimate. That gives a **confidence interval**:

      $$\text{estimate} \pm z \times \text{SE}$$

      The part after the ± is the **margin**. To find $z$, use `normal_quantile(p)`. A **quantile** is the
      value with a share `p` of a distribution below it. A 95% interval leaves 2.5% in *each* tail, so $z$
      is `normal_quantile(0.975)`, or 1.96. For 90% it is `normal_quantile(0.95)`, or 1.645.

      The 95% describes the method. The truth stays put, the interval moves from sample to sample, and
      95% of such intervals catch it, or **cover** it. You cannot tell whether yours did.

      ## Worked example

      A random 400 requests have a mean latency of {{ m }} ms and an SD of {{ s }} ms.

      1. The SE is ${{ s }}/\sqrt{400} = {{ se }}$ ms.
      2. For 95%, the margin is 1.96 × {{ se }} = {{ 1.96 * se }} ms.
      3. The interval is {{ m }} ± {{ 1.96 * se }}, or {{ m - 1.96 * se }} to {{ m + 1.96 * se }} ms.
      4. For 99%, $z$ is 2.576 and the margin grows to {{ 2.576 * se:.2f }} ms. With the same data, you pay
         for confidence in width.

      The answer box takes `[{{ m - 1.96 * se }}, {{ m + 1.96 * se }}]` or `{{ m }} +- 1.96 * {{ se }}`.

      ## The usual mistake

      The interval gets read as the range of 95% of the requests. It is for their *mean*, and single
      requests here vary 20 times as much. Nor is it a 95% forecast of the next sample's mean, which has
      luck of its own.

      It also allows only for sampling error. A biased sample gives a tidy interval around the wrong
      number.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      se = {{ s }} / np.sqrt(400)
      low, high = stats.norm.interval(0.95, loc={{ m }}, scale=se)
      print(low, high)  # {{ ends[0]:.2f }} to {{ ends[1]:.2f }}
      print(stats.norm.ppf(0.995))  # {{ normal_quantile(0.995):.3f }}
      ```

  - id: small-samples
    title: Small samples and t
    needs: [confidence]
    let:
      scores: round(normal(80, 2, 5), 1)
      fit: mean_ci(scores)
      s: round(fit.sd, 3)
      se: round(s / sqrt(5), 4)
      margin: round(2.776 * se, 2)
    text: |
      The 1.96 assumes that you know the SE. In fact you estimate it, from $s$, and with a few values $s$
      is often much too small. With five normal values, $\bar x \pm 1.96\,s/\sqrt{n}$ catches the true
      mean only 88% of the time.

      **Student's t** distribution allows for this. It is a bell with heavier tails than the standard
      normal. Use its multiplier, with $n - 1$ degrees of freedom (df):

      $$\bar x \pm t \times \frac{s}{\sqrt{n}}$$

      `t_quantile(p, df)` is the value with an area `p` below it. For 95%, $t$ is 4.303 for three values,
      2.262 for ten and 2.045 for thirty, on its way to 1.96.

      ## Worked example

      A model is trained five times, each with its own random **seed**, the number that sets the luck of a
      run. It scores {{ scores }}.

      1. The mean is {{ fit.mean:.2f }}, and the SD is {{ s:.3f }}.
      2. The SE is ${{ s }}/\sqrt{5} = {{ se:.4f }}$.
      3. Five values leave 4 degrees of freedom, and `t_quantile(0.975, 4)` is 2.776.
      4. The margin is 2.776 × {{ se:.4f }} = {{ margin:.2f }}, so the 95% interval runs from about
         {{ fit.t_ci[0]:.1f }} to {{ fit.t_ci[1]:.1f }}.

      With 1.96, the margin would be only {{ 1.96 * se:.2f }}.

      ## The usual mistake

      The t interval gets treated as a cure for everything about a small sample. It pays only for
      estimating the SD. It is exact for independent normal values, however few, and holds up well for
      roughly symmetric ones. It does not repair strong skew or values that depend on each other. For
      eight standard lognormal values, a "95%" t interval covers the true mean about 83% of the time.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      scores = np.array([{{ scores }}])
      df, se = len(scores) - 1, stats.sem(scores)
      low, high = stats.t.interval(0.95, df, loc=scores.mean(), scale=se)
      print(low, high)  # {{ fit.t_ci[0]:.2f }} to {{ fit.t_ci[1]:.2f }}
      ```

  - id: rates
    title: Intervals for rates, and how much data
    needs: [confidence, distributions/binomial]
    let:
      n: pick([20, 25, 40])
      k: integers(1, 3)
      wilson: wilson_ci(k, n).ci
      wald: wald_ci(k, n).ci
      centre: (k + 1.921) / (n + 3.842)
      margin: 1.96 * sqrt(k * (n - k) / n + 0.9604) / (n + 3.842)
    text: |
      The obvious interval for a rate, $\hat p \pm z \times \text{SE}$, is called **Wald's**. It works
      with plenty of successes and failures. With few of either it misses too often, can pass 0 or 1,
      and at $\hat p = 0$ has no width at all. The trouble is that it takes the SE from $\hat p$, so a rate
      that is too near 0 or 1 by luck also gets too small an SE.

      **Wilson's interval** asks of each candidate rate $p$: if this were the truth, would $\hat p$ be
      within $z$ SEs of it? It uses the candidate's *own* SE, $\sqrt{p(1-p)/n}$, and keeps every rate that
      passes. Rates nearer one half have larger SEs, so it reaches further on that side. For $k$
      successes in $n$, it works out as centre ± margin:

      $$\text{centre} = \frac{k + z^2/2}{n + z^2}$$

      $$\text{margin} = \frac{z \sqrt{k(n-k)/n + z^2/4}}{n + z^2}$$

      To plan a sample, choose the margin $h$ that you want. Solve $h = z\sqrt{p(1-p)/n}$ with a guess at
      $p$, and round up:

      $$n = z^2 p(1-p)/h^2$$

      With no guess, use $p = 0.5$, which needs the most. For a mean, put $\sigma^2$ in place of $p(1-p)$.

      ## Worked example

      An audit of {{ n }} random summaries finds {{ k }} with an error, a rate of {{ k / n }}. For 95%, $z$ is
      1.96 and $z^2$ is 3.842.

      1. The centre is ({{ k }} + 1.921) / ({{ n }} + 3.842) = {{ centre:.4g }}. That is like adding about two
         successes and two failures.
      2. The margin is $1.96 \sqrt{{{ k }} \times {{ n - k }} / {{ n }} + 0.9604} / {{ n + 3.842 }} = {{ margin:.4g }}$.
      3. Wilson's interval runs from about {{ centre - margin:.3f }} to {{ centre + margin:.3f }}. Wald's runs from
         {{ wald[0]:.3f }}, which is impossible, to only {{ wald[1]:.3f }}.
      4. To plan a larger audit with a margin of 0.03, guessing a rate of 0.1, take
         $1.96^2 \times 0.1 \times 0.9/0.03^2$ and round up. That is 385 summaries.

      ## The usual mistake

      A large $n$ is taken to make Wald's interval safe. What matters is the count of the rarer outcome:
      2 failures in 10,000 are still only 2. Wilson's interval agrees with Wald's when both counts are
      large, so you can use it throughout.

      ## In Python

      ```python
      from statsmodels.stats.proportion import proportion_confint

      # Without method="wilson", this gives Wald's interval.
      low, high = proportion_confint({{ k }}, {{ n }}, alpha=0.05, method="wilson")
      print(low, high)  # {{ wilson[0]:.3f }} to {{ wilson[1]:.3f }}
      ```

questions:
  - id: which-spread-shrinks
    type: choice
    tags: [standard-error]
    lesson: standard-error
    prompt: |
      A file holds 400 independent timings of random requests. {{ change }} What should happen to the SD
      of the values in the file, and to the SE of their mean?
    shuffle: false
    choices:
      - text: The SD stays about the same, and the SE stays about the same
        correct: same_sd and same_se
        why: That holds when neither the spread of the values nor their number changes.
      - text: The SD stays about the same, and the SE falls to about half
        correct: same_sd and not same_se
        why: That holds when there are four times as many values of the same kind.
      - text: The SD falls to about half, and the SE stays about the same
        correct: not same_sd and same_se
        why: That holds when the values are half as spread out, and there are a quarter as many.
      - text: The SD falls to about half, and the SE falls to about half
        correct: not same_sd and not same_se
        why: That holds when the values are half as spread out, and there are just as many.
    cases:
      - let:
          change: '"You add 1,200 more from the same traffic."'
          same_sd: true
          same_se: false
        solution: Requests vary as much as ever. The SE is $s/\sqrt{n}$, and $\sqrt{n}$ has gone from 20 to 40.
      - let:
          change: '"You split them at random into 100 groups of four, and keep only the mean of each group."'
          same_sd: false
          same_se: true
        solution: |
          A mean of four has half the SD of one timing, but $\sqrt{n}$ falls from 20 to 10. The overall mean
          is the very same number as before, so it cannot have become more precise.
      - let:
          change: '"Traffic grows from 1 million requests a day to 4 million of the same kind, and you replace the file with a fresh 400."'
          same_sd: true
          same_se: true
        solution: The $n$ in the SE is the size of the sample, which is still 400. The population's size plays almost no part.
      - let:
          change: '"You replace each timing with the mean of four fresh, independent timings of random requests."'
          same_sd: false
          same_se: false
        solution: A mean of four has half the SD of one timing. There are still 400 values, so the SE halves too.

  - id: se-of-a-mean
    type: parts
    tags: [standard-error]
    lesson: standard-error
    let:
      n: pick([40, 60, 80, 120, 150])
      tokens: round(lognormal(uniform(4.8, 5.4), uniform(0.3, 0.45), n))
      fit: mean_ci(tokens)
    data: [tokens, n]
    prompt: |
      `tokens` holds the lengths of {{ n }} random replies from a chat model.

      {{ histogram(tokens, x_label="reply length (tokens)") }}
    parts:
      - id: s
        type: numeric
        prompt: What is the sample SD of the lengths?
        answer: fit.sd
        decimals: 1
        unit: tokens
      - id: se
        type: numeric
        prompt: What is the standard error of their mean?
        answer: fit.se
        decimals: 1
        unit: tokens
        follow: s / sqrt(n)
        mistakes:
          - answer: fit.sd / n
            name: n for √n
            why: That divides by $n$. The SD is divided by $\sqrt{n}$.
    hints:
      - '`sd(tokens)` is the spread of single replies. A mean of $n$ is steadier by a factor of $\sqrt{n}$.'
    solution: |
      `sd(tokens)` is {{ fit.sd:.2f }}, and `sd(tokens) / sqrt(n)` is {{ fit.se:.2f }}.

      One reply typically strays from the true mean by about {{ fit.sd:.0f }} tokens. Your estimate of
      that mean, {{ fit.mean:.0f }}, typically strays by only about {{ fit.se:.0f }}.

  - id: read-the-sample-size
    type: choice
    tags: [standard-error, sample-size]
    lesson: standard-error
    let:
      sigma: pick([40, 60, 80, 120, 200])
      mu: 100 * integers(7, 10)
      n: pick([4, 100, 2500])
      means: normal(mu, sigma / sqrt(n), 1000)
    prompt: |
      Single timings have an SD of {{ sigma }} ms. A benchmark reports the mean of $n$ independent
      timings. Here are 1,000 of its reports. What is $n$?

      {{ histogram(means, x_label="reported mean (ms)") }}
    shuffle: false
    choices:
      - text: About 4
        correct: n == 4
        why: That size gives an SE of {{ sigma / 2 }} ms, which puts most reports within {{ sigma }} ms of the centre.
      - text: About 100
        correct: n == 100
        why: That size gives an SE of {{ sigma / 10 }} ms, which puts most reports within {{ sigma / 5 }} ms of the centre.
      - text: About 2,500
        correct: n == 2500
        why: That size gives an SE of {{ sigma / 50 }} ms, which puts most reports within {{ sigma / 25 }} ms of the centre.
    hints:
      - A bell like this is about six of its own SDs wide, from end to end. That SD is the standard error.
    solution: |
      The reports span about {{ max(means) - min(means):.0f }} ms. A bell is roughly six SEs wide, which
      fits an SE of {{ sigma / sqrt(n) }} ms. Single timings vary {{ sqrt(n) }} times as much, so $\sqrt{n}$ is
      {{ sqrt(n) }} and $n$ is {{ n:,d }}.

  - id: which-error-bar
    type: open
    tags: [standard-error]
    lesson: standard-error
    cases:
      - prompt: |
          A report on 400 random requests gives their latency as "120 ± 3 ms (mean ± SE)". A reader concludes
          that most requests take between 117 and 123 ms. Is that right? Which figure does the reader need?
        answer: |
          No. The SE says how precisely the mean is known, not how much single requests vary. For that the reader
          needs the SD, which is $3 \times \sqrt{400} = 60$ ms, or better still some percentiles, since
          latency is usually skewed.
        points:
          - It is wrong, since the SE is the uncertainty in the mean
          - The spread of single requests is the SD, here 60 ms
      - prompt: |
          A report on 2,500 random orders gives their value as "80 ± 50 euros (mean ± SD)". A reader concludes
          that the true mean could easily be 50 euros, or 110. Is that right? Which figure does the reader need?
        answer: |
          No. The SD says how much single orders differ, not how precisely their mean is known. For that the
          reader needs the SE, which is $50/\sqrt{2500} = 1$ euro. The true mean is very probably within a few
          euros of 80.
        points:
          - It is wrong, since the SD is the spread of single orders
          - The uncertainty in the mean is the SE, here 1 euro
      - prompt: |
          A report on 100 random builds gives their length as "30 ± 1 minutes (mean ± SE)". A reader concludes
          that the true mean is probably within 2 minutes of 30, but that a 40-minute build is no surprise. Is
          that right? Give the figure behind each half of the claim.
        answer: |
          Yes. The SE of 1 minute says that the mean is seldom off by much more than 2. Single builds have an SD of
          $1 \times \sqrt{100} = 10$ minutes, so a 40-minute build is only one SD above the mean.
        points:
          - It is right about the mean, whose uncertainty is the SE of 1 minute
          - It is right about single builds, whose SD is 10 minutes

  - id: se-of-accuracy
    type: parts
    tags: [standard-error, sample-size]
    lesson: standard-error
    let:
      n: pick([150, 200, 250, 300, 400, 500])
      k: binomial(n, uniform(0.68, 0.92))
      rate: k / n
      error: sqrt(rate * (1 - rate) / n)
      factor: pick([3, 4, 5])
    data: [k, n]
    prompt: A classifier gets {{ k }} of {{ n }} independent test examples right.
    parts:
      - id: se
        type: numeric
        prompt: What is the standard error of its accuracy, as a proportion?
        answer: wald_ci(k, n).se
        decimals: 4
        mistakes:
          - answer: sqrt(rate * (1 - rate))
            name: SD for SE
            why: That is the SD of a single result. Divide by $n$ under the root.
          - answer: error^2
            name: variance for SD
            why: That is the variance of the accuracy. Take its square root.
      - id: size
        type: numeric
        prompt: At the same accuracy, how many examples in all would cut that SE to {{ "a third" if factor == 3 else "a quarter" if factor == 4 else "a fifth" }}?
        answer: n * factor^2
        kind: sample_size
        mistakes:
          - answer: n * factor
            name: n for √n
            why: The SE follows $1/\sqrt{n}$, so the sample must grow by the *square* of the factor.
    hints:
      - The SE of a share is $\sqrt{\hat p(1-\hat p)/n}$. What must $n$ do to shrink that by a given factor?
    solution: |
      The accuracy is {{ k }}/{{ n }}, so the SE is
      `sqrt({{ k }}/{{ n }} * {{ n - k }}/{{ n }} / {{ n }})`, which is {{ error:.4f }}, or
      {{ 100 * error:.1f }} points.

      Dividing it by {{ factor }} takes {{ factor }}² = {{ factor^2 }} times the data:
      {{ n * factor^2:,d }} examples. Each gain in precision costs more than the last.

  - id: frames-of-video
    type: choice
    tags: [standard-error, independence]
    lesson: standard-error
    prompt: '{{ study }} How good is that SE?'
    shuffle: false
    choices:
      - text: It is much too small
        correct: verdict == "small"
        why: That happens when $n$ counts rows that resemble each other as if they were independent.
      - text: It is about right
        correct: verdict == "right"
        why: That holds when $n$ counts independent draws, which are a small part of the population.
      - text: It is much too large
        correct: verdict == "large"
        why: That happens when $n$ undercounts the independent draws, or the sample is most of the population.
    cases:
      - let:
          study: '"You test a detector on 500 frames from each of 20 random videos. It does well on some videos and badly on others. For its accuracy on new videos, you compute the usual SE with n = 10,000."'
          verdict: '"small"'
        solution: |
          The luck lies mostly in which 20 videos you drew. Take each video's accuracy, and find the SE of
          the mean of those 20.
      - let:
          study: '"A few users send most of the 50 million requests in a log. You draw 2,000 of its rows at random, one by one. For the mean latency of that log, you compute the usual SE with n = 2,000."'
          verdict: '"right"'
        solution: |
          Each row was drawn by its own lottery from the very log that you ask about, so the draws are
          independent. Drawing a few users and taking all their rows is what breaks the formula.
      - let:
          study: '"An archive holds 1,000 contracts, and you check a random 950 different ones. For the share of this archive that has errors, you compute the usual SE with n = 950."'
          verdict: '"large"'
        solution: |
          Only 50 contracts are unseen, so little luck is left. The formula supposes that you leave most of
          the population unmeasured, and here it is over four times too large.
      - let:
          study: '"A model always gives the same answer to the same question. You ask it 200 random questions, ten times each. For its accuracy on new questions, you compute the usual SE with n = 2,000."'
          verdict: '"small"'
        solution: The repeats add rows and no information. The right $n$ is 200, which makes the SE $\sqrt{10}$ times as large.
      - let:
          study: '"Pages of one book are much alike. You scan one random page from each of 400 books, drawn at random from millions. For the mean scan time of such pages, you compute the usual SE with n = 400."'
          verdict: '"right"'
        solution: No two pages share a book, so their likeness within a book does no harm. These are 400 independent draws.
      - let:
          study: '"You save 2,000 independent timings in 20 files of 100. For their overall mean, you take the SD of the single timings, and compute the usual SE with n = 20."'
          verdict: '"large"'
        solution: |
          The SD of single timings goes with $n$ = 2,000, so this SE is ten times too large. An $n$ of 20 goes
          with the SD of the 20 files' means.

  - id: what-turns-normal
    type: choice
    tags: [clt]
    lesson: central-limit
    prompt: '{{ study }} What shape should the histogram have?'
    shuffle: false
    choices:
      - text: Clearly skewed to the left
        correct: shape == "left"
        why: A long tail of low values remains in single values, and in means of too few of them.
      - text: Close to a symmetric bell
        correct: shape == "bell"
        why: A bell appears when each plotted value is the mean of enough independent values.
      - text: Clearly skewed to the right
        correct: shape == "right"
        why: A long tail of high values remains in single values, and in means of too few of them.
    cases:
      - let:
          study: '"Request times have a moderate tail of slow ones. Each day for a year, you take the mean of 5,000 random requests from unchanging traffic. You plot the daily means."'
          shape: '"bell"'
        solution: The CLT is about the sampling distribution of a mean, and each day gives one draw from it.
      - let:
          study: '"Most replies are short, and a few are very long. Each day for a year, you record the lengths of 5,000 random replies. You plot all the lengths together."'
          shape: '"right"'
        solution: Pooling is not averaging. More single values give a smoother picture of the same skew.
      - let:
          study: '"A model is right 97% of the time. You score it on 5,000 separate sets of 20 random examples, and plot the accuracies."'
          shape: '"left"'
        solution: |
          An accuracy is a mean, but 20 examples are too few when errors are so rare. Over half of the sets
          score 100%, a third score 95%, and the rest trail off below. More sets do not change that.
      - let:
          study: '"Each example is marked 1 if a model gets it right, which it does 80% of the time, and 0 otherwise. You score it on 500 separate sets of 2,000 random examples, and plot the accuracies."'
          shape: '"bell"'
        solution: Single marks look nothing like a bell, but each accuracy is the mean of 2,000 of them.
      - let:
          study: '"Most claims on an insurer are small, and about one in 100 is huge. You draw 10,000 separate sets of 5 random claims, and plot the mean of each set."'
          shape: '"right"'
        solution: |
          About one set in 20 holds a huge claim, and its mean lies far above the rest. The CLT needs many
          values in each mean, and many means are no substitute.
      - let:
          study: '"Most phone batteries keep 90% to 100% of their capacity after a year, and a few keep far less. You measure 100,000 random batteries, and plot their capacities."'
          shape: '"left"'
        solution: Nothing was averaged. A large sample shows the population's own shape, with its tail of low values.

  - id: over-budget
    type: numeric
    tags: [clt]
    lesson: central-limit
    let:
      mu: 10 * integers(20, 50)
      sigma: 10 * integers(10, 20)
      n: pick([100, 150, 200, 400])
      se: sigma / sqrt(n)
      limit: mu + round(se * uniform(0.6, 2.2))
      z: (limit - mu) / se
      chance: 1 - normal_cdf(z)
    data: [mu, sigma, n, limit]
    prompt: |
      Document lengths are skewed, with a mean of {{ mu }} tokens and an SD of {{ sigma }}. A batch of
      {{ n }} independent documents overflows if their mean length exceeds {{ limit }}.

      By the central limit theorem, what is the probability that a batch overflows?
    answer: chance
    tolerance: 0.003
    decimals: 3
    mistakes:
      - answer: 1 - normal_cdf((limit - mu) / sigma)
        name: SD for SE
        why: That uses the spread of single documents. A batch's mean varies by $\sigma/\sqrt{n}$.
      - answer: 1 - chance
        name: the wrong tail
        why: That is the probability that the batch fits.
      - answer: 2 * chance
        name: two tails for one
        why: That counts both tails. Only a high mean overflows.
    hints:
      - How many standard errors above {{ mu }} is the limit?
      - '`normal_cdf(z)` is the area *below* $z$.'
    solution: |
      The SE is ${{ sigma }}/\sqrt{{{ n }}} = {{ round(se, 3) }}$, so the limit is about {{ z:.2f }}
      SEs above the mean. `1 - normal_cdf(({{ limit }} - {{ mu }}) / ({{ sigma }} / sqrt({{ n }})))` is {{ chance:.3f }}.

      About {{ chance:.0% }} of batches overflow. You did not need the shape of the lengths, because
      their mean is close to normal.

  - id: never-settles
    type: choice
    tags: [clt]
    lesson: central-limit
    prompt: '{{ study }} What does the average do as you take more and more values?'
    choices:
      - text: It settles, and $\sigma/\sqrt{n}$ describes its error
        correct: fate == "clt"
        why: That holds for independent values with a finite variance, whatever their shape.
      - text: It settles, but $\sigma/\sqrt{n}$ fails to describe its error
        correct: fate == "slow"
        why: That holds when the mean is finite but the variance is not, or when nearby values resemble each other.
      - text: It fails to settle, so there is no error to describe
        correct: fate == "never"
        why: That holds when the tails are so heavy that there is no finite mean to settle on.
    cases:
      - let:
          study: '"A simulated metric is the ratio of two independent normal values, each centred on zero. You average independent values of it."'
          fate: '"never"'
        solution: |
          Divisors near zero give values so large that one can outweigh all the rest. This ratio has no mean,
          and the average of a million is as spread out as one value. The median does settle.
      - let:
          study: '"A lookup takes about 1 ms if it hits the cache and about 200 ms if it misses, with nothing between. You average independent lookups."'
          fate: '"clt"'
        solution: Two separate humps are far from normal, but their variance is finite, which is all that the CLT asks of the shape.
      - let:
          study: '"A simulator draws file sizes from a distribution with a mean of 3 MB and an infinite variance. You average independent sizes."'
          fate: '"slow"'
        solution: |
          A finite mean is enough for the average to settle, here on 3 MB. But $\sigma$ is infinite, so the
          formula says nothing, and the error shrinks more slowly than the √n law says.
      - let:
          study: '"A client doubles its wait at each retry, without limit. It ends on 2 s with probability 1/2, on 4 s with 1/4, on 8 s with 1/8, and so on. You average independent final waits."'
          fate: '"never"'
        solution: |
          Each possible wait times its probability is 1 s, and there is no end to them, so the mean is infinite.
          The average keeps being pushed up by new record waits.
      - let:
          study: '"A simulated metric is a normal value divided by an independent value that lies between 1 and 2. You average independent values of it."'
          fate: '"clt"'
        solution: |
          A ratio is trouble when its divisor can come near zero. This one cannot, so the variance is finite
          and the CLT applies.
      - let:
          study: '"You read the load on a server every second. It stays between 0 and 1, and has no trend. Each reading is very like the last, but readings an hour apart are independent. You average the readings."'
          fate: '"slow"'
        solution: |
          Each hour brings fresh information, so the average settles. But $n$ readings are worth far fewer
          independent ones, so $\sigma/\sqrt{n}$ is much too small.

  - id: thirty-is-enough
    type: open
    tags: [clt]
    lesson: central-limit
    cases:
      - prompt: |
          About one user in 200 buys anything, and a few buyers spend a fortune. A colleague says that mean
          revenue over 50 users must be close to normal, "because $n$ is over 30". Is that right? Explain.
        answer: |
          No. The CLT gives no fixed size: the more skewed the data, the larger $n$ must be. Most samples of 50
          hold no buyer and have a mean of zero, while a few have a large one, which is nothing like a bell.
          It would take enough users to include many buyers, so many thousands.
        points:
          - The size needed depends on the skew, and 30 is no guarantee
          - Most samples of 50 hold no buyer, so the mean is itself very skewed
          - A far larger sample is needed
      - prompt: |
          A client adds a random delay to each call, spread evenly between 0 and 100 ms. A colleague says that
          the mean of 12 independent delays cannot be treated as normal, "because the delays are not normal and
          $n$ is under 30". Is that right? Explain.
        answer: |
          No. The CLT does not need normal data, and 30 is not a threshold. The size needed depends on skew and
          on heavy tails. These delays are symmetric and have no extreme values, so the mean of 12 is already
          very close to normal.
        points:
          - The CLT does not need the single values to be normal
          - The size needed depends on the shape, and 30 is no threshold
          - These delays are symmetric with no extremes, so 12 are enough

  - id: z-interval
    type: parts
    tags: [confidence-intervals]
    lesson: confidence
    let:
      level: pick([80, 90, 95, 99])
      n: pick([200, 250, 400, 500])
      m: round(uniform(150, 400), 1)
      s: round(m * uniform(0.3, 0.5))
      area: 0.5 + level / 200
      critical: normal_quantile(area)
      se: s / sqrt(n)
      sides: '[-1, 1]'
    data: [n, m, s]
    prompt: |
      A random sample of {{ n }} queries has a mean latency of {{ m }} ms and an SD of {{ s }} ms. You
      want {{ "an" if level == 80 else "a" }} {{ level }}% confidence interval for the true mean, by the
      normal (z) method.
    parts:
      - id: z
        type: numeric
        prompt: How many standard errors should it reach on each side?
        answer: critical
        decimals: 2
        mistakes:
          - answer: normal_quantile(level / 100)
            name: one tail for two
            why: That leaves all {{ 100 - level }}% in one tail. Split it between the two.
      - id: ci
        type: numeric
        prompt: What is the interval?
        answer: m + sides * critical * se
        unit: ms
        follow: m + sides * z * se
        mistakes:
          - answer: m + sides * critical * s
            name: SD for SE
            why: That uses the spread of single queries. The mean's SE is $s/\sqrt{n}$.
          - answer: m + sides * normal_quantile(level / 100) * se
            name: one tail for two
            why: That leaves {{ 100 - level }}% in each tail, not in the two together.
    hints:
      - What area lies below the upper cut-off? Give that to `normal_quantile`.
    solution: |
      Each tail holds {{ (100 - level) / 2 }}%, so $z$ is `normal_quantile({{ area }})`, or
      {{ critical:.3f }}. The SE is ${{ s }}/\sqrt{{{ n }}} = {{ se:.3f }}$. The interval is
      {{ m }} ± {{ critical * se:.2f }}, or {{ m - critical * se:.2f }} to {{ m + critical * se:.2f }} ms.

      Intervals made in this way catch the true mean in about {{ level }}% of samples.

  - id: what-95-means
    type: choice
    tags: [confidence-intervals]
    lesson: confidence
    prompt: '{{ result }} A colleague says: "{{ claim }}" What do you make of that?'
    choices:
      - text: It reads the interval in the way that the method supports
        correct: fault == "none"
        why: The method supports claims about the mean of the frame, and about how often such intervals catch it.
      - text: It takes a range for the mean as a range for single cases
        correct: fault == "single"
        why: That is the fault when a claim is about individual values, which vary far more than their mean.
      - text: It overlooks the luck that a second sample has of its own
        correct: fault == "repeat"
        why: That is the fault when the interval is used as a 95% forecast of another sample's mean.
      - text: It stretches the result to a group outside the frame
        correct: fault == "frame"
        why: That is the fault when a claim is about cases that had no chance of being drawn.
    cases:
      - let:
          result: '"From 500 random requests, a 95% confidence interval for the mean latency is 190 to 210 ms."'
          claim: '"So only about one request in 40 takes over 210 ms."'
          fault: '"single"'
        solution: The SE is about 5 ms, so single requests have an SD of over 100 ms. The interval says little about any one of them.
      - let:
          result: '"From 400 random orders of last year, a 95% confidence interval for the mean value is 46 to 54 euros."'
          claim: '"If we drew many such samples, about 95% of their intervals would hold the true mean for that year."'
          fault: '"none"'
        solution: The 95% is the method's success rate over many samples. Each sample has its own interval, and the true mean stays put.
      - let:
          result: '"From 300 random calls, a 95% confidence interval for the mean length is 5.5 to 6.5 minutes."'
          claim: '"If we drew many more samples of 300, 95% of their means would be from 5.5 to 6.5."'
          fault: '"repeat"'
        solution: |
          That needs an interval centred on the true mean, and this one is off centre by its own luck. On
          average, a 95% interval holds the next sample's mean only about 83% of the time.
      - let:
          result: '"From 800 random sessions on desktops, a 95% confidence interval for the mean load time is 1.9 to 2.1 seconds."'
          claim: '"So we can be 95% confident that the mean over all sessions, phones included, is in that range."'
          fault: '"frame"'
        solution: The interval allows for the luck of drawing from desktop sessions. It makes no allowance for phones being different.
      - let:
          result: '"From 600 random files in an archive, a 95% confidence interval for the mean size is 2.8 to 3.2 MB."'
          claim: '"A mean of 4 MB for the archive fits these data badly, though many single files may be that large."'
          fault: '"none"'
        solution: A mean of 4 MB is about ten SEs away. Single files have an SD of about 2.5 MB, so one of 4 MB is no surprise.
      - let:
          result: '"From 900 random deliveries, a 95% confidence interval for the mean time is 29 to 31 minutes."'
          claim: '"So we can promise a customer 29 to 31 minutes, and be right 19 times in 20."'
          fault: '"single"'
        solution: The SE is about half a minute, so single deliveries have an SD of about 15 minutes. A promise to one customer must allow for that.

  - id: read-the-intervals
    type: choice
    tags: [confidence-intervals]
    lesson: confidence
    let:
      fault: pick(["none", "narrow", "narrow", "biased"])
      truth: 10 * integers(10, 30)
      shift: pick([-1, 1]) * 13 if fault == "biased" else 0
      centres: truth + shift + normal(0, 7 if fault == "narrow" else 5, 16)
      reach: (2.5 if fault == "narrow" else 9.8) * uniform(0.9, 1.1, 16)
      ends: round(columns(centres - reach, centres + reach), 1)
      above: sum(ends[:, 0] > truth)
      below: sum(ends[:, 1] < truth)
      clear: '[sum(ends[:, 0] > truth + 2.5), sum(ends[:, 1] < truth - 2.5)]'
    require:
      - fault != "none" or (above + below <= 1 and abs(mean(centres) - truth) < 1.5)
      - fault != "narrow" or (min(clear) >= 3 and abs(mean(centres) - truth) < 2)
      - fault != "biased" or (max(clear) >= 8 and min(above, below) == 0)
    prompt: |
      You test a routine for 95% intervals on 16 simulated samples, whose true mean is {{ truth }}. Each
      upright line is one interval. What do you find?

      {{ rule(y=truth, label="truth", x_label="sample", y_label="interval", x_limits=[0, 17]) + segments(arange(1, 17), ends[:, 0], ends[:, 1]) }}
    choices:
      - text: The intervals behave as 95% intervals should
        correct: fault == "none"
        why: That shows as all or nearly all of them crossing the truth. An occasional miss is part of the promise.
      - text: The estimates are centred, but the SE is too small
        correct: fault == "narrow"
        why: That shows as many misses, some above the truth and some below.
      - text: The estimates are biased to one side of the truth
        correct: fault == "biased"
        why: That shows as many misses, all on the same side.
    hints:
      - About one interval in 20 should miss. Count the misses, and see which side they are on.
    solution: |
      Misses: {{ above }} above the truth and {{ below }} below, where you expect about one in all.
      {{ "That is what a sound routine gives." if fault == "none" else "Many misses on both sides mean that the intervals are too short for the scatter of their centres." if fault == "narrow" else "Many misses on one side point to bias, which an interval makes no allowance for." }}

  - id: more-confidence
    type: choice
    tags: [confidence-intervals]
    lesson: confidence
    prompt: |
      You usually report a 95% z interval for a mean, from 1,000 random values. {{ change }} What happens to
      the interval's width, and to how often such intervals miss the true mean?
    shuffle: false
    choices:
      - text: It gets wider, and the miss rate changes
        correct: wider and new_level
        why: That follows from a higher confidence level, which raises $z$ and makes misses rarer.
      - text: It gets wider, and the miss rate holds
        correct: wider and not new_level
        why: That follows from a larger SE at the same confidence level.
      - text: It gets narrower, and the miss rate changes
        correct: not wider and new_level
        why: That follows from a lower confidence level, which lowers $z$ and makes misses more common.
      - text: It gets narrower, and the miss rate holds
        correct: not wider and not new_level
        why: That follows from a smaller SE at the same confidence level.
    cases:
      - let: {change: '"A reviewer asks for a 99% interval from the same data."', wider: true, new_level: true}
        solution: The multiplier goes from 1.96 to 2.576, so the interval is 31% wider. It misses 1% of the time, and not 5%.
      - let: {change: '"This time you use the same method on 4,000 values."', wider: false, new_level: false}
        solution: |
          The SE halves, and so does the width. The estimate strays half as far too, so the interval still
          misses 5% of the time.
      - let: {change: '"A manager asks you to report the mean ± 1 SE instead."', wider: false, new_level: true}
        solution: The multiplier goes from 1.96 to 1, which makes it a 68% interval. It is about half as wide, and misses a third of the time.
      - let: {change: '"This time a cheaper meter adds random noise, which averages zero, to every value."', wider: true, new_level: false}
        solution: |
          The noise raises the sample's SD, and the interval widens to match. The mean is still unbiased, so
          the interval still misses 5% of the time.

  - id: narrow-and-wrong
    type: open
    tags: [confidence-intervals, bias]
    lesson: confidence
    cases:
      - prompt: |
          From a million benchmark examples, a model's accuracy is 91.2%, with a 95% interval of ±0.06
          points. On a million production cases it scores 84%. Was this the one interval in twenty that misses? Explain.
        answer: |
          No. Bad luck gives near misses, and this gap is well over 100 standard errors. The interval allows only
          for sampling error, so it pins down accuracy on data like the benchmark. Production must differ,
          in its inputs or in how it is scored, and a large sample does nothing about such bias.
        points:
          - The gap is far too large to be sampling error
          - The interval covers only sampling error, for the frame that was sampled
          - The benchmark differs from production, which is bias
      - prompt: |
          Every week you estimate a model's accuracy from 400 random production cases, with a 95% interval of
          about ±4 points. The true figure comes in later. In 40 weeks it has been outside the interval twice,
          once half a point above and once half a point below. Does that show a fault in the method? Explain.
        answer: |
          No. A 95% interval is meant to miss about one time in 20, which is twice in 40 weeks. These were near
          misses, as bad luck gives. A fault would show as many more misses, as very distant ones, or as a
          run of misses on one side.
        points:
          - Two misses in 40 are what a 95% interval promises
          - Near misses on both sides fit sampling error
          - A fault would give frequent, distant or one-sided misses

  - id: t-interval
    type: parts
    tags: [confidence-intervals, t-distribution]
    lesson: small-samples
    let:
      n: pick([4, 5, 6, 7, 8])
      scores: round(normal(uniform(70, 88), uniform(0.9, 2), n), 1)
      fit: mean_ci(scores)
      critical: t_quantile(0.975, n - 1)
      margin: critical * fit.se
      target: round(fit.mean + margin * pick([uniform(-2, -1.3), uniform(-0.8, 0.8), uniform(1.3, 2)]), 1)
      sides: '[-1, 1]'
    require:
      - fit.sd > 0.8
      - min(abs(target - fit.t_ci)) > 0.15 + 0.05 * margin
    data: [scores, n, target]
    prompt: |
      You train a model with {{ n }} random seeds. `scores` holds the results, which you may take to be
      normal: {{ scores }}.

      You want a 95% t interval for the mean score over all seeds.
    parts:
      - id: t
        type: numeric
        prompt: What is the multiplier, $t$?
        answer: critical
        decimals: 2
        mistakes:
          - answer: '1.96'
            name: z for t
            why: That is the normal multiplier. An SD estimated from a few values calls for t.
          - answer: t_quantile(0.975, n)
            name: n for n−1
            why: That uses $n$ degrees of freedom. There are $n - 1$.
          - answer: t_quantile(0.95, n - 1)
            name: 90% for 95%
            why: That leaves 5% in each tail. For 95%, ask for the 0.975 quantile.
      - id: ci
        type: numeric
        prompt: What is the interval?
        answer: fit.t_ci
        decimals: 2
        follow: fit.mean + sides * t * fit.se
      - id: verdict
        type: choice
        prompt: Going by that interval, is the true mean above your target of {{ target }}?
        shuffle: false
        choices:
          - text: Yes, the data put it above
            correct: fit.t_ci[0] > target
            follow: ci[0] > target
            why: That takes an interval wholly above the target.
          - text: The data leave it open
            correct: fit.t_ci[0] <= target <= fit.t_ci[1]
            follow: ci[0] <= target <= ci[1]
            why: That is the verdict when the interval includes the target.
          - text: No, the data put it below
            correct: fit.t_ci[1] < target
            follow: ci[1] < target
            why: That takes an interval wholly below the target.
    hints:
      - '`t_quantile(p, df)` takes the area below the cut-off, and $n - 1$ degrees of freedom.'
      - The interval is the mean ± $t$ × `sd(scores) / sqrt(n)`.
    solution: |
      `t_quantile(0.975, {{ n - 1 }})` is {{ critical:.3f }}. The mean is {{ fit.mean:.3f }}, the SD is
      {{ fit.sd:.3f }} and the SE is {{ fit.se:.3f }}. The interval,
      `mean(scores) +- t_quantile(0.975, {{ n - 1 }}) * sd(scores) / sqrt({{ n }})`, is
      {{ fit.t_ci[0]:.2f }} to {{ fit.t_ci[1]:.2f }}.

      {{ "All of it is above the target, so the lead is more than the luck of the seeds readily explains." if fit.t_ci[0] > target else "All of it is below the target, so the shortfall is more than the luck of the seeds readily explains." if fit.t_ci[1] < target else "It includes the target, so the true mean could be on either side. More seeds would narrow it." }}

  - id: what-t-repairs
    type: choice
    tags: [t-distribution]
    lesson: small-samples
    prompt: '{{ study }} How often do such intervals cover the true mean?'
    choices:
      - text: As often as claimed, since the method suits these data
        correct: fault == "none"
        why: The t interval keeps its promise for independent, roughly normal values, however few.
      - text: Too seldom, since the multiplier is too small for this sample
        correct: fault == "multiplier"
        why: That is the fault when the multiplier is less than t's for $n - 1$ degrees of freedom.
      - text: Too seldom, since the values come from a very skewed source
        correct: fault == "skew"
        why: That is the fault when a small sample often lacks the rare, large values that raise the mean.
      - text: Too seldom, since the values depend on one another
        correct: fault == "dependence"
        why: That is the fault when the values share some of their luck, so that $s/\sqrt{n}$ is too small.
    cases:
      - let:
          study: '"You train a model from scratch with 3 random seeds. Scores across seeds are close to normal. You report a 95% t interval for the mean, with 2 degrees of freedom."'
          fault: '"none"'
        solution: The multiplier of 4.30 pays in full for an SD from three values. The interval is wide, but it covers 95% of the time.
      - let:
          study: '"You weigh 4 random parts, whose weights are close to normal. As a 95% interval, you report the mean ± 1.96 SE, with the SE taken from those four."'
          fault: '"multiplier"'
        solution: An SD from four values is often far too small, so this covers about 86% of the time. The multiplier should be 3.18.
      - let:
          study: '"Most jobs cost cents, and about one in 20 costs hundreds of euros. From 8 random jobs, you report a 95% t interval for the mean cost, with 7 degrees of freedom."'
          fault: '"skew"'
        solution: |
          About two samples in three hold no costly job. Their intervals are short and far too low, and t makes
          no allowance for that.
      - let:
          study: '"You want the mean score over all seeds, and scores are close to normal. You score the last 8 checkpoints of one training run, and report a 95% t interval with 7 degrees of freedom."'
          fault: '"dependence"'
        solution: All eight checkpoints share one seed's luck. Their spread leaves out the differences between seeds.
      - let:
          study: '"You measure 12 random delays, which are spread evenly from 0 to an unknown limit. You report a 95% t interval for the mean, with 11 degrees of freedom."'
          fault: '"none"'
        solution: The delays are not normal, but they are symmetric and have no extreme values. The interval covers very nearly 95% of the time.
      - let:
          study: '"You time 5 independent runs, whose times are close to normal. As a 95% interval, you report the mean ± 2.045 SE, reusing the t value from a study of 30 runs."'
          fault: '"multiplier"'
        solution: Five runs leave 4 degrees of freedom, which call for 2.776. With 2.045, the interval covers about 89% of the time.

  - id: three-seeds
    type: open
    tags: [t-distribution]
    lesson: small-samples
    cases:
      - prompt: |
          A paper runs three seeds, and reports their mean ± 1.96 SE as a 95% interval. A reviewer says that
          it should have used t. Supposing that the scores are normal, does it matter? Explain.
        answer: |
          Yes. The SE rests on an SD from only three values, which is often far too small, and 1.96 makes no
          allowance for that. The interval is too narrow: it catches the true mean about 81% of the time.
          Use t with 2 degrees of freedom, whose multiplier is 4.30, and run more seeds if that is too wide.
        points:
          - An SD from three values is itself very uncertain
          - The interval is too narrow, so it covers less than 95%
          - Use the t multiplier, with 2 degrees of freedom
      - prompt: |
          A report times 400 independent runs, and gives their mean ± 1.96 SE as a 95% interval. A reviewer says
          that it should have used t, since the SD was estimated. Supposing that the times are normal, does it
          matter? Explain.
        answer: |
          Hardly at all. The t multiplier pays for the uncertainty in the SD, and an SD from 400 normal values is
          close to the true one. With 399 degrees of freedom it is 1.966, so the interval would be only 0.3% wider.
          Using t does no harm, but the reported interval already covers very nearly 95% of the time.
        points:
          - An SD from 400 values is already precise
          - The t multiplier is then almost 1.96, so the interval barely changes

  - id: zero-errors
    type: choice
    tags: [proportions, confidence-intervals]
    lesson: rates
    prompt: '{{ study }} The cases are independent. What do you make of that interval?'
    shuffle: false
    choices:
      - text: It leaves out lower rates that fit the data well
        correct: fault == "low"
        why: Wald's interval stops well short on the low side when the rate is near 1 and the other outcome was seen only a few times.
      - text: It holds much the same rates as Wilson's does
        correct: fault == "none"
        why: The two intervals nearly agree when there are plenty of both outcomes.
      - text: It leaves out higher rates that fit the data well
        correct: fault == "high"
        why: Wald's interval stops well short on the high side when the rate is near 0 and its outcome was seen only a few times.
    cases:
      - let:
          study: '"A safety filter misses none of 30 harmful prompts. The 95% Wald interval for its miss rate runs from 0 to 0."'
          fault: '"high"'
        solution: |
          Wilson's interval runs from 0 to 11%. A filter that misses 5% of prompts still catches all 30 about
          one time in five.
      - let:
          study: '"A model solves 240 of 600 tasks. The 95% Wald interval for its success rate runs from 36.1% to 43.9%."'
          fault: '"none"'
        solution: There are hundreds of successes and of failures. Wilson's interval is almost the same, at 36.2% to 44.0%.
      - let:
          study: '"A scanner reads 49 of 50 labels correctly. The 95% Wald interval for its accuracy, cut off at the top, runs from 94% to 100%."'
          fault: '"low"'
        solution: |
          The SE rests on a single failure. Wilson's interval runs from 89.5% to 99.6%, and cutting Wald's off
          at 100% does nothing for its lower end.
      - let:
          study: '"Of 10,000 payments, 2 are fraudulent. The 95% Wald interval for the fraud rate, cut off at zero, runs from 0 to 0.048%."'
          fault: '"high"'
        solution: The sample is large, but it holds only two frauds. Wilson's interval reaches 0.073%, about half as high again.
      - let:
          study: '"Of 100,000 visitors, 500 click on an advert. The 95% Wald interval for the click rate runs from 0.456% to 0.544%."'
          fault: '"none"'
        solution: The rate is tiny, but 500 clicks are plenty. Wilson's interval is almost the same, at 0.458% to 0.546%.
      - let:
          study: '"All 40 trial restores of a backup succeed. The 95% Wald interval for the success rate runs from 100% to 100%."'
          fault: '"low"'
        solution: With no failures, the estimated SE is 0. Wilson's interval runs from 91% to 100%.

  - id: wilson
    type: numeric
    tags: [proportions, confidence-intervals]
    lesson: rates
    let:
      n: integers(25, 81)
      fit: wilson_ci(k, n)
      wald: k / n + [-1, 1] * 1.96 * sqrt(k * (n - k) / n^3)
    data: [k, n]
    prompt: |
      An audit of $n = {{ n }}$ random summaries finds $k = {{ k }}$ {{ finding }}. Give Wilson's
      95% interval for the true rate, as proportions. It is centre ± margin, where:

      $$\text{centre} = \frac{k + z^2/2}{n + z^2}$$

      $$\text{margin} = \frac{z \sqrt{k(n-k)/n + z^2/4}}{n + z^2}$$
    answer: fit.ci
    method: wilson
    decimals: 3
    mistakes:
      - answer: clip(wald, 0, 1)
        name: Wald's interval for Wilson's
        why: That is Wald's interval, which is unreliable when either outcome is so rare.
    hints:
      - In the scratchpad, keep `z = 1.96`, then the centre as `c` and the margin as `h`. Answer `c +- h`.
    solution: |
      With $z = 1.96$, the centre is {{ (k + 1.96^2 / 2) / (n + 1.96^2):.4f }} and the margin is
      {{ 1.96 * sqrt(k * (n - k) / n + 1.96^2 / 4) / (n + 1.96^2):.4f }}. The interval is about {{ fit.ci[0]:.3f }} to {{ fit.ci[1]:.3f }}.

      You saw {{ k / n:.1% }}, but the rate could plausibly be {{ far_end:.0% }}. The interval reaches
      further towards one half than away from it, which Wald's ({{ wald[0]:.3f }} to {{ wald[1]:.3f }})
      cannot do.
    cases:
      - let:
          finding: '"with an invented fact"'
          k: integers(1, 6)
          far_end: fit.ci[1]
      - let:
          finding: '"fit to publish"'
          k: n - integers(1, 6)
          far_end: fit.ci[0]

  - id: labels-needed
    type: numeric
    tags: [sample-size, proportions]
    lesson: rates
    let:
      percent: integers(60, 91)
      points: pick([0.5, 1, 1.5, 2, 2.5, 3])
      p: percent / 100
      h: points / 100
      needed: ceil(round(1.96^2 * p * (1 - p) / h^2, 6))
    data: [p, h]
    prompt: |
      You expect a model's accuracy to be about {{ percent }}%, and want a 95% interval of ±{{ points }}
      percentage {{ "point" if points == 1 else "points" }}. By the normal approximation at that accuracy,
      how many independent examples must you label?
    answer: needed
    kind: sample_size
    mistakes:
      - answer: 1.645^2 * p * (1 - p) / h^2
        name: 90% for 95%
        why: That is enough for a 90% interval. For 95%, $z$ is 1.96.
      - answer: p * (1 - p) / h^2
        name: SE for margin
        why: That makes one SE equal to the margin. The margin is 1.96 SEs.
      - answer: 1.96 * p * (1 - p) / h^2
        name: z not squared
        why: The 1.96 must be squared too.
      - answer: needed / 4
        name: width for margin
        why: That puts in the whole width. The formula takes the margin on one side.
    hints:
      - Set $1.96\sqrt{p(1-p)/n}$ equal to the margin, as a proportion, and solve for $n$.
    solution: |
      $n = 1.96^2 \times {{ p }} \times {{ 1 - p }} / {{ h }}^2$, which comes to {{ needed:,d }} when
      rounded up.

      Half that margin would take four times as many labels, so decide what precision you need before
      you start.
