bank: bootstrap
title: The bootstrap

lessons:
  - id: resampling
    title: Resampling your own sample
    needs: [intervals/standard-error]
    seed: 2
    let:
      x: '[12, 15, 17, 19, 22, 24, 28, 35, 61]'
      rows: resample(x, 10000)
      medians: median(rows)
    text: |
      A standard error says how far an estimate would move from one sample to the next. A mean has
      the formula $s/\sqrt{n}$. The median, which is the middle value in sorted order, has nothing so
      simple. The **bootstrap** needs no formula. It lets your sample stand in for the population, and
      samples from that.

      A **resample** is $n$ values drawn from your $n$ values *with replacement*, so some come up
      twice and others not at all. Compute the statistic on thousands of resamples, and you have its
      **bootstrap distribution**. The SD of that is the **bootstrap standard error**. The method needs
      independent values that represent their population.

      ## Worked example

      Nine requests took {{ x }} ms, so their median is {{ median(x) }} ms. Nine is few, but it lets
      you see each step.

      1. Draw nine of them with replacement, and sort them: {{ sort(rows[0]) }}. The median is
         {{ medians[0] }}.
      2. Draw again: {{ sort(rows[1]) }}. The median is {{ medians[1] }}.
      3. Repeat until you have 10,000 medians. They begin {{ medians[:6] }}.
      4. Their SD, {{ sd(medians):.1f }} ms, is the bootstrap standard error of the median.

      In the scratchpad (ctrl+r), `resample(x, 2000)` gives 2,000 resamples, one a row. `median`,
      `mean` and other summaries work row by row, so all four steps take one line:

      ```text
      sd(median(resample(x, 2000)))
      ```

      Each run differs a little, and the marking allows for that.

      ## The usual mistake

      It is tempting to think that more resamples give a smaller error. They only steady the answer
      from run to run. The error is set by $n$, and halving it takes about four times the data.

      For the same reason, each resample must hold exactly $n$ values. A larger one imitates a larger
      study than you ran, and a smaller one imitates a smaller study.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      ms = np.array([{{ x }}])
      boot = stats.bootstrap([ms], np.median, method="percentile", rng=0)
      print(boot.standard_error)  # about {{ sd(medians):.1f }} ± 0.5
      ```

  - id: percentile
    title: The percentile interval
    needs: [resampling, intervals/confidence, describing/quartiles]
    seed: 2
    let:
      ms: round(lognormal(4, 0.5, 36))
      means: sort(mean(resample(ms, 2000)))
      ends: quantile(means, [0.025, 0.975])
    text: |
      Sort the resampled statistics and cut the same share off each end. What remains is the
      **percentile interval**. For 95%, cut 2.5% from each end; for 90%, cut 5%. The name comes from
      the cuts: the 5th **percentile** of a list is the value with 5% of the list below it.

      Read it like any confidence interval. It gives plausible values for the *population's* mean or
      median, by a method that aims to capture that value in 95% of samples.

      ## Worked example

      A sample of {{ len(ms) }} response times has a mean of {{ mean(ms):.1f }} ms.

      1. Draw 2,000 resamples, take the mean of each, and sort the means.
      2. Since 2.5% of 2,000 is 50, drop the lowest 50 and the highest 50.
      3. What remains runs from {{ means[50]:.1f }} to {{ means[-51]:.1f }} ms. That is the 95% interval.

      {{ histogram(means, x_label="resampled mean (ms)") + rule(x=ends) }}

      In the scratchpad, `quantile` makes both cuts. It interpolates between neighbouring values, which
      makes little difference.

      ```text
      quantile(mean(resample(ms, 2000)), [0.025, 0.975])
      ```

      ## The usual mistake

      People take the percentiles of the data, and not of the resampled statistic. Here that gives
      {{ quantile(ms, 0.025):.0f }} to {{ quantile(ms, 0.975):.0f }} ms. This range describes single
      requests, and more data does not shrink it. It is not an interval for the mean.

      ## In Python

      Name the method, because scipy's default is an adjusted interval called BCa. This course always
      means the percentile interval.

      ```python
      import numpy as np
      from scipy import stats

      ms = np.array([
          {{ ms[:12] }},
          {{ ms[12:24] }},
          {{ ms[24:] }},
      ])
      boot = stats.bootstrap([ms], np.mean, method="percentile", rng=0)
      low, high = boot.confidence_interval
      print(low, high)  # about {{ ends[0]:.1f }} to {{ ends[1]:.1f }} ± {{ 0.3 * sd(means):.1f }}
      ```

  - id: two-groups
    title: Resample the way the data arose
    needs: [percentile]
    seed: 3
    let:
      old: round(lognormal(3, 0.4, 30))
      new: round(lognormal(3.25, 0.4, 24))
      old_means: mean(resample(old, 2000))
      new_means: mean(resample(new, 2000))
      gaps: new_means - old_means
      ends: quantile(gaps, [0.025, 0.975])
    text: |
      A resample should imitate a rerun of the study. Draw again whatever a rerun would draw afresh,
      and hold fixed whatever it would keep, such as a target that is known exactly.

      - With **two independent groups**, resample each by itself, at its own size.
      - With **pairs**, such as two scores for each user, draw users and keep both of their scores.
      - With **clusters**, such as many requests from each sampled user, draw whole users with all of
        their rows. Rows of one user tend to be alike, so drawing single rows gives too narrow an
        interval.
      - With **quotas**, such as 500 rows from each of your three markets, resample within each
        market. A rerun keeps the same markets and the same counts.

      ## Worked example

      On an old design, {{ len(old) }} users stayed for a mean of {{ mean(old):.1f }} minutes. On a new
      one, {{ len(new) }} other users stayed for a mean of {{ mean(new):.1f }}.

      1. Draw {{ len(old) }} times from the old group. This resample has a mean of {{ old_means[0]:.1f }}.
      2. Draw {{ len(new) }} times from the new group. This one has a mean of {{ new_means[0]:.1f }}.
      3. Subtract the old mean from the new, and repeat until you have 2,000 differences.
      4. Their middle 95% runs from {{ ends[0]:.1f }} to {{ ends[1]:.1f }} minutes.

      ```text
      d = mean(resample(new, 2000)) - mean(resample(old, 2000))
      quantile(d, [0.025, 0.975])
      ```

      An interval that excludes 0 is evidence of a difference in that direction. One that includes 0
      leaves the direction open. It does not show that the groups are equal.

      ## The usual mistake

      People judge a difference by whether the groups' own intervals overlap. Independent errors add as
      squares, $\sqrt{\text{SE}_1^2 + \text{SE}_2^2}$, so standard errors of 3 and 4 give 5 for the
      difference, not 7. Two intervals can overlap while the difference's interval excludes 0.

      ## In Python

      scipy resamples each list by itself. For pairs, add `paired=True`.

      ```python
      import numpy as np
      from scipy import stats

      old = [{{ old[:15] }},
             {{ old[15:] }}]
      new = [{{ new[:12] }},
             {{ new[12:] }}]

      def gain(old, new, axis):
          return np.mean(new, axis=axis) - np.mean(old, axis=axis)

      boot = stats.bootstrap([old, new], gain, method="percentile", rng=0)
      low, high = boot.confidence_interval
      print(low, high)  # about {{ ends[0]:.1f }} to {{ ends[1]:.1f }} ± {{ 0.3 * sd(gaps):.1f }}
      ```

  - id: limits
    title: Where the bootstrap fails
    needs: [percentile, intervals/small-samples]
    seed: 4
    let:
      ms: '[163, 171, 184, 188, 195, 199, 204, 210, 216, 223, 231, 252]'
      maxima: max(resample(ms, 10000))
      left_out: (11 / 12)^12
    text: |
      The bootstrap knows only your sample. It fails when that is a poor stand-in for the population.

      **Extremes.** No resample can go beyond the sample's maximum or minimum, though the population
      usually does. The same holds for a percentile so far out that hardly any sampled value reaches it.

      **Small samples.** An interval's **coverage** is the share of samples in which it holds the true
      value. With few values, the percentile interval for a mean is too narrow whatever their shape.
      For 12 normal values its coverage is about 91%, where the t interval has 95%.

      **Skew** makes that worse, since a small sample often lacks the rare huge values. Its mean is then
      too low *and* its spread too small. A **standard lognormal** value is $e^z$, where $z$ is normal
      with mean 0 and SD 1, and it has a long right tail. For 12 of them, coverage is about 80%, and
      nearly every miss is too low. The t interval falls short too, but it does no worse.

      **Biased samples.** Every resample inherits the way that the data were selected.

      ## Worked example

      Bootstrap the maximum of these response times: {{ ms }} ms.

      1. One draw misses the largest value with probability 11/12.
      2. Independent chances multiply, so all 12 draws miss it with probability
         $(11/12)^{12} = {{ left_out:.3f }}$. In general, $n$ draws all miss a share $p$ of the values
         with probability $(1 - p)^n$.
      3. So {{ 1 - left_out:.0% }} of resamples have a maximum of exactly {{ max(ms) }}, and none has more.
      4. The 95% interval therefore ends at {{ max(ms) }} ms, whatever the population holds beyond it.

      {{ histogram(maxima, bins=15, x_label="resampled maximum (ms)") }}

      A minimum gives the mirror image, and the mean of a large sample gives a smooth bell.

      ## The usual mistake

      A narrow interval is taken as proof of an accurate estimate. The bootstrap measures only the
      sampling noise that it can see. If the sample is biased, or has missed a tail, the result is a
      tidy interval around the wrong value.

      ## In Python

      Look at the bootstrap distribution before you trust its interval. A pile at one edge is a warning.

      ```python
      import numpy as np
      from scipy import stats

      ms = np.array([{{ ms[:6] }},
                     {{ ms[6:] }}], dtype=float)
      boot = stats.bootstrap([ms], np.max, method="percentile", rng=0)
      maxima = boot.bootstrap_distribution
      print(np.mean(maxima == ms.max()))  # about {{ 1 - left_out:.2f }} ± 0.02
      print(boot.confidence_interval.high)  # {{ quantile(maxima, 0.975) }}
      ```

  - id: lab-bootstrap
    title: 'Lab: the bootstrap against the normal approximation'
    needs: [percentile, limits]
    seed: 8
    knobs:
      statistic: {values: [median, mean], default: median, label: Statistic}
      n: {values: [12, 50, 200, 500], default: 500, label: Sample size}
      skew: {values: [0.25, 0.5, 1, 1.5], default: 1, label: Skew (SD of the logs)}
      resamples: {values: [200, 2000, 10000], default: 10000, label: Resamples}
    let:
      x: lognormal(0, skew, n)
      rows: resample(x, resamples)
      boot: median(rows) if statistic == "median" else mean(rows)
      estimate: median(x) if statistic == "median" else mean(x)
      se: sd(boot) if statistic == "median" else sd(x) / sqrt(n)
      percentile: quantile(boot, [0.025, 0.975])
      approximation: estimate + 1.96 * se * [-1, 1]
      truth: 1 if statistic == "median" else exp(skew^2 / 2)
      costs: '[1, 1, 2, 2, 3, 3, 4, 5, 6, 8, 15, 82]'
      cost_se: sd(costs) / sqrt(len(costs))
      cost_ends: quantile(mean(resample(costs, 10000)), [0.025, 0.975])
    text: |
      These {{ n }} lognormal (right-skewed) values have a {{ statistic }} of {{ estimate:.3f }}. The
      population's is {{ truth:.3f }}.

      {{ table(["percentile", "normal"], [percentile[0], approximation[0]], [percentile[1], approximation[1]], [estimate - percentile[0], 1.96 * se], [percentile[1] - estimate, 1.96 * se], headers=["95% interval", "low", "high", "reach below", "reach above"], decimals=3) }}

      {{ histogram(boot, x_label="resampled " + statistic) + rule(x=percentile, label="percentile") + rule(x=approximation, label="normal") }}

      The **normal approximation** is the estimate ± 1.96 SE, with $s/\sqrt{n}$ as a mean's SE and the
      bootstrap SE as a median's. It is always symmetric. The percentile interval follows the
      resamples, reaching further on the side of their longer tail.

      Things to try:

      - Take the **mean** of 500 values, at a skew of 1. The means are nearly normal, by the central
        limit theorem, so the two intervals nearly agree.
      - Cut the sample to **12** and raise the skew. Compare the two reaches, and see whether either
        interval holds the population's value.
      - Go back to the **median**. Resampled medians land on or between a few central values, so their
        distribution is lumpy and often lopsided.
      - Change the **resamples**. The histogram fills in, but the interval does not keep shrinking as
        it does with the sample size.

      ## Worked example

      Twelve outages cost {{ costs }} thousand pounds.

      1. Their mean is {{ mean(costs) }}, and its SE is $s/\sqrt{12} = {{ cost_se:.3f }}$.
      2. The normal approximation is {{ mean(costs) }} ± 1.96 × {{ cost_se:.3f }}, or
         {{ mean(costs) - 1.96 * cost_se:.1f }} to {{ mean(costs) + 1.96 * cost_se:.1f }}. It passes below
         zero, although no cost can.
      3. The middle 95% of the resampled means runs from {{ cost_ends[0]:.1f }} to
         {{ cost_ends[1]:.1f }}. It leans upwards, because some resamples draw the {{ max(costs) }}
         several times.

      ## The usual mistake

      Because the percentile interval looks more sensible, people assume that it has its full 95%
      coverage. With so few values it does not, and it covers no more often than a t interval. The
      remedy is more data.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      costs = np.array([{{ costs }}])
      low, high = stats.norm.interval(0.95, costs.mean(), stats.sem(costs))
      print(low, high)  # {{ mean(costs) - 1.96 * cost_se:.1f }} to {{ mean(costs) + 1.96 * cost_se:.1f }}

      boot = stats.bootstrap([costs], np.mean, method="percentile", rng=0)
      low, high = boot.confidence_interval
      print(low, high)  # about {{ cost_ends[0]:.1f }} to {{ cost_ends[1]:.1f }} ± 1
      ```

questions:
  - id: without-replacement
    type: choice
    tags: [bootstrap]
    lesson: resampling
    shuffle: false
    choices:
      - text: It is zero
        correct: reported == "zero"
        why: The resamples are all alike only when each one is a reordering of the whole sample.
      - text: It is too small, but not zero
        correct: reported == "small"
        why: Resamples that are larger than the sample imitate a larger study, so they vary too little.
      - text: It is about right
        correct: reported == "right"
        why: A rerun of the study is imitated by drawing $n$ values from the $n$, with replacement.
      - text: It is too large
        correct: reported == "large"
        why: Resamples that are smaller than the sample, drawn with replacement, imitate a smaller study and vary too much.
    cases:
      - let: {reported: '"zero"'}
        prompt: |
          A script bootstraps the median of 400 independent latencies. Each resample draws 400 of them
          without replacement. What is true of the standard error that it reports?
        solution: Drawing all 400 without replacement only reorders them, and a median ignores order.
      - let: {reported: '"large"'}
        prompt: |
          A script bootstraps the mean of 100,000 independent order values. To save time, each resample
          draws 1,000 of them with replacement. What is true of the standard error that it reports?
        solution: It is the standard error of a mean of 1,000 orders, which is ten times that of 100,000.
      - let: {reported: '"right"'}
        prompt: |
          A script bootstraps the mean of 600 independent ratings. Each resample draws 600 of them with
          replacement, and so leaves out over a third of them. What is true of the standard error that
          it reports?
        solution: Repeats and omissions are what make resamples differ. About 37% of the values are absent from each.
      - let: {reported: '"small"'}
        prompt: |
          A script bootstraps a model's accuracy on 200 independent examples. For a smoother result,
          each resample draws 5,000 of them with replacement. What is true of the standard error that it
          reports?
        solution: It is the standard error of a test set 25 times as large, and so a fifth of the right one.

  - id: se-of-a-median
    type: numeric
    tags: [bootstrap, standard-error]
    lesson: resampling
    let:
      n: pick([150, 200, 250, 300])
      ms: round(lognormal(uniform(4.6, 5.8), uniform(0.6, 0.9), n), 1)
      boot: bootstrap(ms, "median")
    require:
      - sd(ms) / sqrt(n) > 1.2 * boot.se
    data: [ms]
    prompt: |
      `ms` holds the response times of {{ n }} randomly chosen requests. Their median is
      {{ boot.estimate:.1f }} ms. What is its bootstrap standard error? Use at least 2,000 resamples.
    answer: boot.se
    decimals: 1
    unit: ms
    mistakes:
      - name: the mean's SE for the median's
        answer: sd(ms) / sqrt(n)
        why: That is the standard error of the mean. Take the median of each resample, then the SD of those.
    hints:
      - Open the scratchpad with ctrl+r. `median(resample(ms, 2000))` gives 2,000 medians.
      - The standard error is the spread of those medians.
    solution: |
      `sd(median(resample(ms, 2000)))` gives about {{ boot.se:.1f }} ms. So the median of {{ n }}
      requests typically lies about that far from the median of all requests. Single requests vary
      much more: their SD is {{ sd(ms):.0f }} ms.

  - id: more-resamples
    type: choice
    tags: [bootstrap]
    lesson: resampling
    shuffle: false
    choices:
      - text: About a quarter of what it was
        correct: times_the_data == 16
        why: Quartering a standard error takes 16 times the data.
      - text: About half of what it was
        correct: times_the_data == 4
        why: Halving a standard error takes four times the data.
      - text: About the same as it was
        correct: times_the_data == 1
        why: The standard error stays put when the amount of data does, whatever the number of resamples.
      - text: About double what it was
        correct: times_the_data == 0.25
        why: A standard error doubles when the data shrink to a quarter.
    solution: |
      The sample size is multiplied by {{ times_the_data }}, so the standard error is multiplied by
      $1/\sqrt{{{ times_the_data }}} = {{ 1 / sqrt(times_the_data) }}$. The number of resamples affects
      only how much the result varies from run to run.
    cases:
      - let: {times_the_data: 1}
        prompt: |
          You bootstrap a model's accuracy on 300 test examples, with 2,000 resamples. You then rerun it
          with 32,000 resamples. What is the new standard error?
      - let: {times_the_data: 4}
        prompt: |
          You bootstrap the mean of 250 random orders, with 2,000 resamples. You then draw 750 more
          orders, and bootstrap all 1,000 with 8,000 resamples. What is the new standard error?
      - let: {times_the_data: 0.25}
        prompt: |
          A nightly job bootstraps the mean of 8,000 random ratings, with 2,000 resamples. To cut costs,
          it switches to 2,000 ratings and 8,000 resamples. What is the new standard error?
      - let: {times_the_data: 16}
        prompt: |
          A pilot bootstraps the mean of 200 random latencies, with 8,000 resamples. The full study has
          3,200 latencies, and uses only 2,000 resamples. What is the new standard error?

  - id: why-it-works
    type: open
    tags: [bootstrap]
    lesson: resampling
    cases:
      - prompt: |
          A colleague objects: "Resampling only recycles the data we already have. It can't tell us how
          another sample would differ." How do you reply, and what must be true of the data?
        answer: |
          A large random sample has roughly the shape of its population, so drawing $n$ values from it
          with replacement imitates drawing a new sample. The statistic then varies across resamples
          about as much as it would across real samples. This relies on the sample being representative,
          with independent values.
        points:
          - The sample stands in for the population
          - Variation between resamples imitates variation between samples
          - The sample must be representative
      - prompt: |
          A colleague has 50 labelled examples, and draws 10,000 resamples of them. "That makes half a
          million rows, so our estimate of accuracy is now very precise." What have the resamples
          provided, and what have they not?
        answer: |
          Every row is a copy of one of the 50, so the resamples add no information, and the estimate is
          as uncertain as before. What they provide is a measure of that uncertainty: the SD of the
          10,000 accuracies is the standard error. Only more labelled examples can shrink it.
        points:
          - Resamples add no information, so the estimate is no more precise
          - Their spread measures the standard error of an estimate from 50 examples
          - More precision takes more real data
      - prompt: |
          A colleague draws 800 requests at random from last month's millions. She takes 5,000 resamples
          of 800, with replacement, and their medians have an SD of 6 ms. "So a median of 800 requests
          typically misses the month's median by about 6 ms." Is that sound? Why, or why not?
        answer: |
          Yes. The requests are a large random sample, so they can stand in for the month. Drawing 800 of
          them with replacement imitates drawing a new sample of the same size. The SD of the resampled
          medians therefore estimates the standard error of her median.
        points:
          - It is sound, since a large random sample can stand in for its population
          - Resamples of the same size imitate new samples, so their SD estimates the standard error

  - id: read-the-sorted-list
    type: numeric
    tags: [bootstrap, intervals]
    lesson: percentile
    let:
      times: pick([120, 160, 200])
      level: pick([90, 95])
      means: sort(round(mean(resample(lognormal(uniform(3.4, 3.8), 0.8, 60), times)), 1))
      lowest: means[:12]
      highest: means[-12:]
      cut: times * (100 - level) / 200
      other: times * (level - 85) / 200
    require:
      - means[times / 20 - 1] > means[times / 40]
      - means[-times / 20] < means[-times / 40 - 1]
      - means[-1] < 100
    data: [lowest, highest]
    prompt: |
      A quick bootstrap of a mean order value used {{ times }} resamples. In sorted order, the 12 lowest
      resampled means are

      {{ lowest:.1f }}

      and the 12 highest are

      {{ highest:.1f }}

      Give the {{ level }}% percentile interval: work out how many values to drop from each end, and
      report the range of what remains.
    answer: '[means[cut], means[-cut - 1]]'
    decimals: 1
    accept: '[[means[cut - 1] - 0.01, means[cut] + 0.01], [means[-cut - 1] - 0.01, means[-cut] + 0.01]]'
    mistakes:
      - name: the wrong share in each tail
        answer: '[means[other], means[-other - 1]]'
        why: That is the {{ 185 - level }}% interval. For {{ level }}%, drop {{ (100 - level) / 2 }}% from each end.
      - name: the whole range
        answer: '[means[0], means[-1]]'
        why: That is the range of all the resampled means. Cut off the tails first.
    hints:
      - The {{ 100 - level }}% that is left out is shared equally between the two ends.
    solution: |
      Each end loses {{ (100 - level) / 2 }}% of {{ times }}, which is {{ cut }} values. What remains
      runs from {{ means[cut]:.1f }} to {{ means[-cut - 1]:.1f }}: the plausible values for the mean
      of all orders. With so few values in each tail the ends are shaky, which is why real work uses
      thousands of resamples.

  - id: mean-interval
    type: numeric
    tags: [bootstrap, intervals]
    lesson: percentile
    let:
      n: pick([120, 160, 200, 240])
      tokens: round(lognormal(uniform(5, 6.2), 0.8, n))
      boot: bootstrap(tokens, "mean")
    data: [tokens]
    prompt: |
      `tokens` holds the lengths of {{ n }} randomly chosen replies from a chat model. Give a 95%
      percentile bootstrap interval for the mean length, from at least 2,000 resamples.

      {{ histogram(tokens, x_label="reply length (tokens)") }}
    answer: boot.ci
    method: percentile
    decimals: 1
    unit: tokens
    hints:
      - Take the mean of each resample, then cut 2.5% off each end with `quantile`.
    solution: |
      `quantile(mean(resample(tokens, 2000)), [0.025, 0.975])` gives about {{ boot.ci[0]:.1f }} to
      {{ boot.ci[1]:.1f }}, around a sample mean of {{ boot.estimate:.1f }}. If you pay by the token,
      this is the range to budget for the mean reply. Most single replies lie outside it.

  - id: what-the-interval-holds
    type: choice
    tags: [bootstrap, intervals]
    lesson: percentile
    choices:
      - text: A 95% interval for the population's {{ statistic }}
        correct: of_statistic and level == 95
        why: Such an interval cuts 2.5% from each end of the resampled {{ statistic }}s.
      - text: A 90% interval for the population's {{ statistic }}
        correct: of_statistic and level == 90
        why: Such an interval cuts 5% from each end of the resampled {{ statistic }}s.
      - text: A range for about 95% of the single values
        correct: not of_statistic and level == 95
        why: Such a range cuts 2.5% from each end of the values themselves.
      - text: A range for about 90% of the single values
        correct: not of_statistic and level == 90
        why: Such a range cuts 5% from each end of the values themselves.
    solution: |
      The cuts leave the middle {{ level }}% of
      {{ "the resampled " + statistic + "s, so the range shows how well the population's " + statistic + " is known. Single values vary far more." if of_statistic else "single values. No " + statistic + " was taken, so the range does not show how well the " + statistic + " is known." }}
    cases:
      - let: {statistic: '"median"', of_statistic: true, level: 95}
        prompt: |
          A script draws 2,000 resamples of 500 random latencies, and takes the median of each. It sorts
          the results, drops the lowest 50 and the highest 50, and reports the range of the rest. What
          is that range?
      - let: {statistic: '"mean"', of_statistic: false, level: 95}
        prompt: |
          A script draws 2,000 resamples of 400 random order values, and joins them into one long list.
          It reports the 2.5th and 97.5th percentiles of that list. What is that range?
      - let: {statistic: '"mean"', of_statistic: true, level: 90}
        prompt: |
          `x` holds the lengths of 300 random replies. What range does
          `quantile(mean(resample(x, 2000)), [0.05, 0.95])` give?
      - let: {statistic: '"median"', of_statistic: false, level: 90}
        prompt: |
          `x` holds the waits of 800 random jobs. A dashboard shows their median, and beside it
          `quantile(x, [0.05, 0.95])`. What is that range?

  - id: median-interval
    type: numeric
    tags: [bootstrap, intervals]
    lesson: percentile
    let:
      n: pick([300, 400, 500])
      seconds: round(lognormal(uniform(5, 6), uniform(0.7, 1), n), 1)
      boot: bootstrap(seconds, "median")
    require:
      - max(abs(bootstrap(seconds, "median", conf=0.9).ci - bootstrap(seconds, "median", conf=0.92).ci)) > 0.1
    data: [seconds]
    prompt: |
      `seconds` holds how long {{ n }} randomly chosen jobs waited for a GPU. Give a 95% percentile
      bootstrap interval for the median wait, from at least 2,000 resamples.

      {{ histogram(seconds, x_label="wait (s)") }}
    answer: boot.ci
    method: percentile
    decimals: 1
    unit: s
    mistakes:
      - name: mean for median
        answer: bootstrap(seconds, "mean").ci
        why: That is the interval for the mean, which the long waits pull upwards. Take each resample's median.
    hints:
      - You need the middle 95% of 2,000 resampled medians.
    solution: |
      `quantile(median(resample(seconds, 2000)), [0.025, 0.975])` gives about {{ boot.ci[0]:.1f }} to
      {{ boot.ci[1]:.1f }} s, around a sample median of {{ boot.estimate:.1f }} s. That locates the
      typical job's wait. The mean, {{ mean(seconds):.0f }} s, is higher because a few jobs wait very
      long.

  - id: resample-two-groups
    type: choice
    tags: [bootstrap, two-groups]
    lesson: two-groups
    choices:
      - text: Draw the old values and the new values separately
        correct: design == "independent"
        why: This fits two independent samples, each with its own size and its own noise.
      - text: Draw each old value together with its new value
        correct: design == "paired"
        why: This fits units that were measured twice, since it keeps the link between their two values.
      - text: Draw the new values, and hold the old mean fixed
        correct: design == "fixed"
        why: This fits only when the old mean is known exactly, and so has no sampling noise.
      - text: Draw both lists from a mix of old and new values
        why: Mixing erases the difference, so the resampled differences centre on 0 whatever the truth is.
    cases:
      - let: {design: '"independent"'}
        prompt: |
          You have session lengths for 300 sampled users of an old design and 200 different users of a
          new one. How should you resample, to get an interval for the difference in means?
        solution: A rerun draws 300 users and, separately, 200 others. Both means are noisy.
      - let: {design: '"paired"'}
        prompt: |
          An old model and a new model each translated the same 400 sampled sentences. Some sentences
          are hard for both. How should you resample the scores, to get an interval for the difference
          in means?
        solution: A rerun draws new sentences, and gives each to both models. A hard one lowers both scores.
      - let: {design: '"fixed"'}
        prompt: |
          The accounts give the exact mean of all two million orders under last year's old prices. You
          have a random 250 of this year's orders, under the new prices. How should you resample, to get
          an interval for the difference between the two years' means?
        solution: A rerun draws another 250 of this year's orders, but last year's figure stays as it is.
      - let: {design: '"independent"'}
        prompt: |
          A random half of 500 jobs ran on an old cluster, and the other half on a new one. The two
          lists of times sit side by side in a spreadsheet of 250 rows. How should you resample, to get
          an interval for the difference in means?
        solution: Sharing a row does not make two jobs a pair. Each job ran once, so the groups are independent.

  - id: difference-interval
    type: parts
    tags: [bootstrap, two-groups]
    lesson: two-groups
    let:
      n_old: pick([180, 200, 220])
      n_new: pick([140, 150, 160])
      centre: uniform(2.6, 3.3)
      old: round(lognormal(centre, 0.6, n_old), 1)
      new: round(lognormal(centre + pick([-0.2, 0, 0.2, 0.2]), 0.6, n_new), 1)
      boot: unpaired_bootstrap(old, new, "mean")
    require:
      - min(abs(boot.ci)) > 0.5 * boot.se
      - abs(boot.estimate) > 0.3 * boot.se
      - boot.se > 1.22 * sd(new) / sqrt(n_new)
    data: [old, new]
    prompt: |
      Users were assigned at random to two designs. `old` holds the minutes of use for {{ n_old }} users
      of one, and `new` for {{ n_new }} users of the other.
    parts:
      - id: interval
        type: numeric
        prompt: |
          Give a 95% percentile bootstrap interval for the difference in means, new minus old, from at
          least 2,000 resamples.
        answer: boot.ci
        method: percentile
        decimals: 2
        unit: minutes
        mistakes:
          - name: one group resampled
            answer: bootstrap(new, "mean").ci - mean(old)
            why: That holds the old mean fixed. Both means are estimates, so resample both groups.
          - name: ends of two intervals subtracted
            answer: bootstrap(new, "mean").ci - reverse(bootstrap(old, "mean").ci)
            why: That combines two separate intervals, which is too wide. Subtract within each round, then take percentiles.
      - id: verdict
        type: choice
        prompt: What does the interval suggest about mean use?
        shuffle: false
        choices:
          - text: It is higher with the new design
            correct: boot.ci[0] > 0
            follow: interval[0] > 0
            why: This is the reading when the whole interval lies above 0.
          - text: It is lower with the new design
            correct: boot.ci[1] < 0
            follow: interval[1] < 0
            why: This is the reading when the whole interval lies below 0.
          - text: Its direction is left open
            correct: boot.ci[0] <= 0 <= boot.ci[1]
            follow: interval[0] <= 0 <= interval[1]
            why: This is the reading when the interval includes 0.
          - text: It is the same with both designs
            why: No interval shows that. One that includes 0 includes other differences too.
    hints:
      - Resample each group by itself, and subtract one list of 2,000 means from the other.
    solution: |
      ```text
      d = mean(resample(new, 2000)) - mean(resample(old, 2000))
      quantile(d, [0.025, 0.975])
      ```

      The observed difference is {{ boot.estimate:.2f }} minutes, and the interval runs from about
      {{ boot.ci[0]:.2f }} to {{ boot.ci[1]:.2f }}.
      {{ "It lies above 0, which is evidence that the new design raises mean use." if boot.ci[0] > 0 else "It lies below 0, which is evidence that the new design lowers mean use." if boot.ci[1] < 0 else "It includes 0, so these data leave the direction open." }}

  - id: overlapping-intervals
    type: open
    tags: [bootstrap, two-groups]
    lesson: two-groups
    cases:
      - prompt: |
          Two independent groups have 95% bootstrap intervals for their means of 40 to 48 and 47 to 55.
          A colleague says: "They overlap, so we can't claim a difference." Is that right, and what
          would you compute?
        answer: |
          No, overlap is too strict a check. Independent standard errors add as squares, so the
          difference's margin is less than the two margins added. Here the gap is about 7 and its margin
          about $\sqrt{4^2 + 4^2} \approx 5.7$, so it should exclude 0. To confirm that, resample each
          group separately, and take the middle 95% of the differences.
        points:
          - Intervals can overlap while the difference's interval excludes 0
          - The difference's margin is less than the sum of the two margins
          - Bootstrap the difference itself, resampling each group separately
      - prompt: |
          Two independent groups have 95% bootstrap intervals for their mean wait of 20 to 32 and 19 to
          35 minutes. A colleague says: "One lies inside the other, so the mean waits are the same." Is
          that right, and what would you compute?
        answer: |
          No. The gap is about 1 minute, but its margin is about $\sqrt{6^2 + 8^2} = 10$, so either
          group could wait several minutes longer than the other. Bootstrap the difference, resampling
          each group separately, and report that interval. It leaves the direction open.
        points:
          - An interval for the difference that includes 0 does not show that the means are equal
          - The data allow a difference of several minutes either way
          - Bootstrap the difference itself, resampling each group separately
      - prompt: |
          Two independent groups have 95% bootstrap intervals for their mean score of 61 to 67 and 69 to
          77. A colleague says: "They don't overlap, so we have evidence of a difference." Is that
          right, and what would you compute?
        answer: |
          Yes. The gap, about 9, exceeds the two margins added, and the difference's own margin is
          smaller still: about $\sqrt{3^2 + 4^2} = 5$. To say how large the difference is, bootstrap it,
          resampling each group separately. Expect about 4 to 14.
        points:
          - The conclusion holds
          - The difference's margin is less than the sum of the two margins
          - Bootstrap the difference itself to report its size

  - id: clustered-rows
    type: choice
    tags: [bootstrap, independence]
    lesson: two-groups
    choices:
      - text: Whole {{ group }}s, each with its own {{ row }}s
        correct: design == "clusters"
        why: This imitates a study that sampled the {{ group }}s, so that a rerun gets different ones.
      - text: Single {{ row }}s, with no regard to the {{ group }}s
        correct: design == "rows"
        why: This imitates a study that sampled each {{ row }} independently from the whole population.
      - text: Single {{ row }}s within each of the {{ group }}s
        correct: design == "quotas"
        why: This imitates a study that fixed the {{ group }}s, and the count from each, in advance.
    cases:
      - let: {design: '"clusters"', group: '"speaker"', row: '"clip"'}
        prompt: |
          A speech model is scored on 100 clips from each of 50 recruited speakers. It finds some
          speakers much harder than others. You want an interval for its error rate on speakers in
          general. What should you resample?
        solution: A rerun recruits new speakers. Any other scheme hides the luck of who was recorded.
      - let: {design: '"quotas"', group: '"language"', row: '"sentence"'}
        prompt: |
          A product supports exactly four languages, some much harder than others. By design, its test
          set has 500 random sentences from each. You want an interval for the mean score over those
          four languages. What should you resample?
        solution: A rerun has the same four languages, with 500 new sentences in each. The mix never varies.
      - let: {design: '"rows"', group: '"topic"', row: '"ticket"'}
        prompt: |
          You draw 3,000 tickets at random from a year's millions, and afterwards sort them into 12
          topics, some much harder than others. You want an interval for the share of the year's tickets
          that a bot resolves. What should you resample?
        solution: The tickets were drawn one by one, and a rerun gets a slightly different mix of topics.
      - let: {design: '"clusters"', group: '"shop"', row: '"receipt"'}
        prompt: |
          A chain picks 60 of its 4,000 shops at random, and collects every receipt from them for a
          week. Spending differs greatly between shops. You want an interval for that week's mean
          receipt across the chain. What should you resample?
        solution: The only random step was the choice of shops, so they are the independent units.

  - id: interval-for-a-maximum
    type: choice
    tags: [bootstrap, bootstrap-limits]
    lesson: limits
    prompt: '{{ study }} Where is the true value most likely to lie?'
    shuffle: false
    choices:
      - text: Below the interval
        correct: truth == "below"
        why: An interval is too high when the target lies beyond the sample's minimum, which no resample can pass.
      - text: Inside the interval
        correct: truth == "inside"
        why: The bootstrap works when the sample has plenty of values on both sides of the target.
      - text: Above the interval
        correct: truth == "above"
        why: An interval is too low when the target lies beyond the sample's maximum, which no resample can pass.
    cases:
      - let:
          study: '"From a random 1,000 of a million requests, you make a 95% percentile interval for the most memory that any of the million used."'
          truth: '"above"'
        solution: The interval stops at the largest value seen. The sample has one chance in 1,000 of holding the true maximum.
      - let:
          study: '"From 5,000 random requests, you make a 95% percentile interval for the 90th percentile of latency."'
          truth: '"inside"'
        solution: About 500 sampled requests are slower than the 90th percentile, so it is far from the sample's edge.
      - let:
          study: '"From a random 200 of 50,000 batteries, you make a 95% percentile interval for the shortest life in the whole batch."'
          truth: '"below"'
        solution: The interval stops at the shortest life seen, and the worst battery is almost surely among the untested.
      - let:
          study: '"From 500 random requests, you make a 95% percentile interval for the latency that only one request in 10,000 exceeds."'
          truth: '"above"'
        solution: With probability $0.9999^{500} = 0.95$, no sampled request is that slow, and so no resample holds one.
      - let:
          study: '"From 2,000 random salaries, which have a long right tail, you make a 95% percentile interval for the median."'
          truth: '"inside"'
        solution: A median depends on the middle of the data, where values are plentiful. The tail does it no harm.
      - let:
          study: '"From 300 random cables, you make a 95% percentile interval for the load at which the weakest one in 10,000 breaks."'
          truth: '"below"'
        solution: With probability $0.9999^{300} = 0.97$, no sampled cable is that weak, and so no resample holds one.

  - id: name-the-statistic
    type: choice
    tags: [bootstrap, bootstrap-limits]
    lesson: limits
    let:
      which: pick(["mean", "max", "min"])
      ms: round(normal(uniform(200, 600), 30, 100), 1)
      rows: resample(ms, 1000)
      boot: mean(rows) if which == "mean" else max(rows) if which == "max" else min(rows)
    require:
      - sort(ms)[1] - min(ms) > 3 and max(ms) - sort(ms)[-2] > 3
    prompt: |
      One statistic of 100 response times was bootstrapped. Which was it?

      {{ histogram(boot, bins=15, x_label="resampled statistic (ms)") }}
    shuffle: false
    choices:
      - text: The minimum
        correct: which == "min"
        why: A minimum piles up at the left edge, because no resample can go below the smallest value seen.
      - text: The mean
        correct: which == "mean"
        why: A mean draws on every value, so it gives a bell with a tail on each side.
      - text: The maximum
        correct: which == "max"
        why: A maximum piles up at the right edge, because no resample can go above the largest value seen.
    hints:
      - Is there a tail on both sides of the tallest bar?
    solution: |
      {{ "The values form a bell, as the means of a large sample do. A percentile interval can be trusted here." if which == "mean" else "Most resamples give the very same value, and none goes " + ("above" if which == "max" else "below") + " it. That is the sample's own extreme, and a percentile interval cannot see past it." }}

  - id: missing-the-tail
    type: numeric
    tags: [bootstrap-limits, skew]
    lesson: limits
    let:
      share: pick([0.01, 0.02, 0.03, 0.04, 0.05])
      n: integers(12, 61)
      chance: (1 - share)^n
    require:
      - 0.15 < chance < 0.75
      - abs(chance - 0.5) > 0.01
    data: [share, n]
    answer: chance
    decimals: 3
    mistakes:
      - name: the complement
        answer: 1 - chance
        why: That is the probability of at least one {{ rare }}.
      - name: chances added
        answer: 1 - n * share
        why: That adds the chances of a {{ rare }}. For independent draws, multiply the chances of avoiding one.
    hints:
      - Each of the {{ n }} draws must avoid a {{ rare }}.
    solution: |
      $(1 - {{ share }})^{{{ n }}} = {{ chance:.3f }}$. The {{ rare }}s make up
      {{ 100 * share / (100 * share + 1 - share):.0% }} of the total, yet {{ chance:.0% }} of
      samples show no trace of them. Those samples give a narrow interval far below the true mean.
    cases:
      - let: {rare: '"cold start"'}
        prompt: |
          {{ share:.0% }} of a service's requests hit a cold start and take 100 times as long as the rest.
          You time {{ n }} independent requests and bootstrap their mean. What is the probability that your
          sample, and so every resample, holds no cold start at all?
      - let: {rare: '"bulk order"'}
        prompt: |
          {{ share:.0% }} of a shop's orders are bulk orders, each worth 100 times as much as an ordinary
          one. You draw {{ n }} orders independently and bootstrap their mean value. What is the
          probability that the bootstrap has no bulk order to draw on?

  - id: twelve-skewed-values
    type: choice
    tags: [bootstrap-limits, skew]
    lesson: limits
    prompt: |
      {{ study }} Each team reports a 95% percentile bootstrap interval for the mean. How often do those
      intervals miss the true mean?
    choices:
      - text: About 10% or more, mostly by lying too low
        correct: misses == "low"
        why: This happens when small samples often lack the rare high values.
      - text: About 10% or more, mostly by lying too high
        correct: misses == "high"
        why: This happens when small samples often lack the rare low values.
      - text: About 10% or more, as often high as low
        correct: misses == "even"
        why: This happens with small samples from a symmetric population, where the interval is simply too narrow.
      - text: About 5%, which is what the method aims for
        correct: misses == "nominal"
        why: This takes a sample large enough to resemble its population, tails included.
    cases:
      - let:
          study: '"Most customers spend little, and a few spend a fortune. Many teams each sample 12 customers."'
          misses: '"low"'
        solution: A sample with no big spender has a low mean and a narrow interval. For a standard lognormal, about 20% miss.
      - let:
          study: '"The weights of a part are normally distributed. Many teams each sample 8 parts."'
          misses: '"even"'
        solution: About 12% miss. Unlike the t interval, the percentile interval makes no allowance for a spread estimated from few values.
      - let:
          study: '"Delivery times have a mild right skew and no wild values. Many teams each sample 1,000 deliveries."'
          misses: '"nominal"'
        solution: A thousand values show a mild tail well, and their mean is very nearly normal.
      - let:
          study: '"Most translations score close to 100, and a rare few score far less. Many teams each sample 12 translations."'
          misses: '"high"'
        solution: The long tail is on the left. A sample with no bad translation has a high mean and a narrow interval.

  - id: opt-in-ratings
    type: open
    tags: [bootstrap-limits, selection-bias]
    lesson: limits
    cases:
      - prompt: |
          The 3% of users who chose to rate a feature gave it a mean of 4.40 out of 5. The 95% bootstrap
          interval is 4.37 to 4.43. Can you trust that as a range for the mean opinion of all users?
          What, if anything, would you change?
        answer: |
          No. The raters selected themselves and may differ from everyone else. Every resample is drawn
          from those same raters, so the interval measures sampling noise and leaves out the bias. More
          resamples or more volunteers will not help, but answers from a random sample of all users will.
        points:
          - People who choose to rate may not represent all users
          - Resamples inherit the bias, so the interval reflects only noise
          - The remedy is a better way of sampling
      - prompt: |
          A random 3% of last month's 100,000 replies were each graded from 1 to 5, with none skipped.
          The 95% bootstrap interval for the mean grade is 4.37 to 4.43. Can you trust that as a range
          for the mean grade of all those replies? What, if anything, would you change?
        answer: |
          Yes, and nothing needs changing. Chance chose the replies and none was skipped, so the error
          is sampling noise, which is what the bootstrap measures. That only 3% were graded does not
          matter: 3,000 values on a bounded scale are plenty for a mean.
        points:
          - The interval can be trusted
          - Random selection with none skipped leaves no selection bias
          - The sample is large, and a small share of the population is no fault
      - prompt: |
          A log drops every request that takes over 2 seconds, which is about one in twenty. From 50,000
          logged requests, the 95% bootstrap interval for mean latency is 410 to 416 ms. Can you trust
          that as a range for the mean of all requests? What, if anything, would you change?
        answer: |
          No, it is too low. The slowest requests are missing from the sample, and so from every
          resample. The interval is narrow because there are many rows, and it says nothing of that
          bias. Record the slow requests too, or report the figure as the mean of those under 2 seconds.
        points:
          - The true mean is higher than the interval
          - No resample can hold the requests that were dropped
          - Record the slow requests, or narrow the claim to those that were logged

  - id: which-way-it-leans
    type: choice
    tags: [bootstrap, skew]
    lesson: lab-bootstrap
    let:
      lean: pick([-1, 0, 1])
      estimate: integers(40, 70)
      boot: estimate + (clip(normal(0, 3, 2000), -10, 10) if lean == 0 else lean * 6 * (15 * beta(1.6, 20, 2000) - 1))
      below: estimate - quantile(boot, 0.025)
      above: quantile(boot, 0.975) - estimate
    require:
      - lean != 0 or abs(above / below - 1) < 0.04
    prompt: |
      A metric is estimated at {{ estimate }}, and this is its bootstrap distribution. How far does the
      95% percentile interval reach on each side of the estimate?

      {{ histogram(boot, bins=24, x_label="resampled metric") + rule(x=estimate, label="estimate") }}
    shuffle: false
    choices:
      - text: Much further below than above
        correct: lean == -1
        why: That happens when the long tail is on the left.
      - text: About equally far on each side
        correct: lean == 0
        why: That happens when the distribution is symmetric. The normal approximation does it whatever the shape.
      - text: Much further above than below
        correct: lean == 1
        why: That happens when the long tail is on the right.
    hints:
      - Picture cutting 2.5% of the area off each end.
    solution: |
      The interval reaches {{ below:.1f }} below the estimate and {{ above:.1f }} above it.
      {{ "The distribution is a symmetric bell, so the estimate ± 1.96 SE would give nearly the same interval." if lean == 0 else "The estimate ± 1.96 SE would hide that lean, reaching " + text(1.96 * sd(boot), ".1f") + " each way." }}

  - id: normal-against-percentile
    type: parts
    tags: [bootstrap, intervals]
    lesson: lab-bootstrap
    let:
      n: pick([151, 201, 251])
      ms: round(lognormal(uniform(5, 6), 1, n), 1)
      boot: bootstrap(ms, "median")
      centre: median(ms)
      below: centre - boot.ci[0]
      above: boot.ci[1] - centre
      inner: bootstrap(ms, "median", conf=0.92).ci
      outer: bootstrap(ms, "median", conf=0.98).ci
    require:
      - max(above / below, below / above) > 1.5
      - max(abs(outer - centre)) < 3.6 * boot.se
      - any(abs(boot.normal_ci - centre) < abs(inner - centre) - 0.1) or any(abs(boot.normal_ci - centre) > abs(outer - centre) + 0.1)
      - max(abs(bootstrap(ms, "median", conf=0.9).ci - inner)) > 0.1
    data: [ms]
    prompt: |
      `ms` holds {{ n }} right-skewed response times, with a median of {{ centre:.1f }} ms. Find a 95%
      interval for the population's median in two ways, from at least 2,000 resamples.
    parts:
      - id: symmetric
        type: numeric
        prompt: 'First the normal approximation: the sample median ± 1.96 bootstrap standard errors.'
        answer: boot.normal_ci
        decimals: 1
        unit: ms
        mistakes:
          - name: percentile for normal
            answer: boot.ci
            why: That is the percentile interval. The normal approximation is symmetric about the sample median.
      - id: percentile
        type: numeric
        prompt: Now the percentile interval.
        answer: boot.ci
        method: percentile
        decimals: 1
        unit: ms
    hints:
      - 'Keep the resampled medians and use them twice: `b = median(resample(ms, 2000))`.'
      - One interval needs the SD of `b`, and the other its quantiles.
    solution: |
      With `b = median(resample(ms, 2000))`, the standard error `sd(b)` is about {{ boot.se:.1f }} ms.
      So the normal approximation, `median(ms) + 1.96 * sd(b) * [-1, 1]`, gives about
      {{ boot.normal_ci[0]:.1f }} to {{ boot.normal_ci[1]:.1f }}.

      `quantile(b, [0.025, 0.975])` gives about {{ boot.ci[0]:.1f }} to {{ boot.ci[1]:.1f }}, which
      reaches {{ below:.1f }} below the median and {{ above:.1f }} above it. The values near this
      sample's middle are spread more thinly {{ "above" if above > below else "below" }} the median,
      and only the percentile interval shows it.

  - id: when-they-agree
    type: choice
    tags: [bootstrap, clt]
    lesson: lab-bootstrap
    prompt: |
      {{ study }} How does the 95% percentile bootstrap interval for their mean compare with
      $\bar x \pm 1.96\,s/\sqrt{n}$?
    choices:
      - text: It nearly matches, as the resampled means form a bell
        correct: shape == "bell"
        why: The central limit theorem gives this result once the sample is so large that no few values dominate it.
      - text: It nearly matches, as the single values form a bell
        why: These values do not form a bell, and more of them will not change their shape.
      - text: It leans upwards, as the resampled means have a long right tail
        correct: shape == "right"
        why: This happens when one or two very high values dominate the sample.
      - text: It leans downwards, as the resampled means have a long left tail
        correct: shape == "left"
        why: This happens when one or two very low values dominate the sample.
    cases:
      - let:
          study: '"You have 5,000 right-skewed order values. The largest is about ten times the mean."'
          shape: '"bell"'
        solution: The orders are skewed, but a mean of 5,000 of them is very nearly normal.
      - let:
          study: '"You have 15 repair bills. Fourteen are under £300, and one is £9,000."'
          shape: '"right"'
        solution: A resample holds the big bill once on average. It cannot hold it fewer than zero times, but it can hold it three or four times.
      - let:
          study: '"You have 2,000 ratings. About half are 1 star, and nearly all the rest are 5 stars."'
          shape: '"bell"'
        solution: The ratings form two spikes, but a mean of 2,000 of them is very nearly normal.
      - let:
          study: '"You have 14 daily uptimes. Thirteen are over 99%, and one is 40%."'
          shape: '"left"'
        solution: A resample holds the bad day once on average. It cannot hold it fewer than zero times, but it can hold it three or four times.

  - id: below-zero
    type: open
    tags: [bootstrap, skew]
    lesson: lab-bootstrap
    cases:
      - prompt: |
          For the mean cost of 15 outages, the normal approximation gives −£2,000 to £26,000, although
          every cost is positive. The percentile bootstrap gives £3,000 to £28,000. Why do they differ,
          and how far would you trust the second?
        answer: |
          The normal approximation is symmetric, so a few huge costs inflate the standard error and push
          its low end below zero. The percentile interval follows the skew of the resampled means, which
          cannot be negative. It is still doubtful. It is too narrow for any sample this small, and skew
          makes that worse, so it covers the true mean well under 95% of the time, and no more often
          than a t interval.
        points:
          - The normal approximation is symmetric whatever the data
          - The percentile interval follows the skew of the resampled means
          - With so few values it still covers well under 95% of the time
      - prompt: |
          Eight run times look roughly normal. For their mean, the 95% t interval is 45 to 55 seconds,
          and the percentile bootstrap gives 46.1 to 53.9. A colleague prefers the second, "as it is
          tighter and assumes nothing". Why do they differ, and which would you report?
        answer: |
          The bootstrap assumes that these eight values show the population's spread, while the t
          interval allows for how poorly eight values estimate it. So the percentile interval is too
          narrow, even with no skew, and covers only about 88% of the time. For roughly normal values,
          the t interval has close to its stated 95%, so report that.
        points:
          - The t interval allows for a spread estimated from few values, and the percentile interval does not
          - The percentile interval covers under 95% at this size, even for normal data
          - Report the t interval
      - prompt: |
          The costs of 3,000 random repairs are right-skewed, and the largest is about ten times the mean.
          For their mean, the normal approximation gives £418 to £442, and the percentile bootstrap gives
          £418 to £443. A colleague says: "The costs are far from normal, but either interval will do."
          Is that right, and why do the two agree?
        answer: |
          Yes. The normal approximation needs the mean to be nearly normal, and not the single costs. With
          3,000 values and no few that dominate, the central limit theorem makes it so. The resampled means
          then form a symmetric bell, and both intervals cover close to 95% of the time.
        points:
          - Either interval will do
          - The mean of so many values is nearly normal, although the single costs are not
