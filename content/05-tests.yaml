bank: tests
title: Hypothesis tests

lessons:
  - id: p-values
    title: Tests and p-values
    needs: [intervals/confidence, counts/tests-and-intervals, probability/conditional]
    let:
      grid: linspace(-4, 4, 81)
      observed: pick([202.4, 204.2, 205.0, 194.6])
      z: (observed - 200) / 2
      tail: normal_cdf(-abs(z))
    text: |
      A test asks whether noise alone could easily have produced what you saw.

      1. Before looking, state the **null hypothesis** (say, no difference) and the **alternative**
         (some difference). Also fix a **significance level** $\alpha$, usually 0.05. It is how often
         you are willing to reject a null that is true.
      2. Measure the gap in standard errors:
         $z = (\text{estimate} - \text{null value}) / \text{SE}$.
      3. Find the **p-value**: the probability, *if the null were true*, of a statistic at least this
         extreme.
      4. If $p < \alpha$, reject the null: the result is **statistically significant**.

      Under the null, a large sample's z is close to **standard normal**, which means normal with mean 0
      and SD 1. A **two-sided** test counts both outer tails of that curve, and rejects at 0.05 when
      $|z| > 1.96$. A **one-sided** test counts one tail, and rejects when z passes 1.645 on that side.
      Its side must be chosen in advance. Choosing it afterwards gives both tails a chance, which
      doubles the false alarms.

      ## Worked example

      A service should have a mean latency of 200 ms. A large sample has a mean of {{ observed:.1f }} ms,
      with an SE of 2 ms.

      1. The null is that the true mean is 200. The test is two-sided, with $\alpha = 0.05$.
      2. The gap is $z = ({{ observed:.1f }} - 200)/2 = {{ z:.1f }}$ standard errors.
      3. In the scratchpad (ctrl+r), `normal_cdf(z)` is the area to the left of z. So the two tails
         together are `2 * normal_cdf({{ -abs(z):.1f }})`, and $p = {{ 2 * tail:.4f }}$.
      4. {{ "That is below 0.05, so reject the null. There is evidence that the mean is not 200 ms." if 2 * tail < 0.05 else "That is above 0.05, so do not reject the null. Noise could easily give such a gap." }}

      {{ line(grid, normal_pdf(grid), x_label="z under the null", y_label="density") + rule(x=[-abs(z), abs(z)]) }}

      ## The usual mistake

      The p-value is read as the probability that the null is true. It cannot be that, because it is
      computed by assuming the null. Nor is it the size of the effect, and $1 - p$ is not the chance
      that a rerun will be significant.

      ## In Python

      `sf` gives the area to the right of a value.

      ```python
      from scipy import stats

      z = ({{ observed:.1f }} - 200) / 2
      print(2 * stats.norm.sf(abs(z)))  # {{ 2 * tail:.4f }}
      ```

  - id: two-rates
    title: Comparing two rates
    needs: [p-values, intervals/rates]
    let:
      test: two_proportion_z(160, 2000, 55, 500)
    text: |
      Two independent groups have $x_1$ successes in $n_1$ and $x_2$ in $n_2$, so their rates are
      $p_1 = x_1/n_1$ and $p_2 = x_2/n_2$.

      **The test** supposes that they share one true rate, so it **pools** them to estimate it:
      $\bar p = (x_1 + x_2)/(n_1 + n_2)$. Then $z = (p_2 - p_1)/\text{SE}$, with

      $$
      \text{SE} = \sqrt{\bar p (1 - \bar p)(1/n_1 + 1/n_2)}
      $$

      **The interval** supposes no such thing, so each group keeps its own rate. It is
      $p_2 - p_1 \pm 1.96\,\text{SE}$, with the **unpooled**

      $$
      \text{SE} = \sqrt{p_1(1 - p_1)/n_1 + p_2(1 - p_2)/n_2}
      $$

      Both formulas need about ten or more successes, and as many failures, in each group.

      ## Worked example

      An old page converted 160 of 2,000 users (8%), and a new one 55 of 500 (11%).

      1. The pooled rate is $215/2500 = {{ test.pooled }}$.
      2. The pooled SE is
         $\sqrt{{{ test.pooled }} \times {{ 1 - test.pooled }} \times (1/2000 + 1/500)} = {{ test.se_pooled:.5f }}$.
      3. So $z = 0.03/{{ test.se_pooled:.5f }} = {{ test.z:.2f }}$, and the two-sided p-value is
         {{ test.p:.3f }}. That is evidence of a difference, though not proof.
      4. The unpooled SE is
         $\sqrt{0.08 \times 0.92/2000 + 0.11 \times 0.89/500} = {{ test.se_unpooled:.5f }}$.
      5. The 95% interval is $0.03 \pm 1.96 \times {{ test.se_unpooled:.5f }}$, or
         {{ 100 * test.ci[0]:.2f }} to {{ 100 * test.ci[1]:.2f }} percentage points.

      Since the two SEs differ, the test and the interval can disagree in a close case.

      ## The usual mistake

      The pooled SE gets reused for the interval. That does little harm when the groups are equal in
      size, or their rates are close. Otherwise the small group supplies most of the noise, while the
      large group sets the pooled rate. The variance $p(1 - p)$ is largest at 50%, so the interval is
      too narrow if the small group's rate is the nearer to 50%, and too wide if it is much the further.

      ## In Python

      Ask for `"wald"` to get the interval above, since the default is an adjusted one.

      ```python
      from statsmodels.stats import proportion

      z, p = proportion.proportions_ztest([55, 160], [500, 2000])
      print(z, p)  # {{ test.z:.2f }} and {{ test.p:.3f }}

      low, high = proportion.confint_proportions_2indep(
          55, 500, 160, 2000, method="wald"
      )
      print(low, high)  # {{ test.ci[0]:.4f }} to {{ test.ci[1]:.4f }}
      ```

  - id: two-means
    title: Comparing two means
    needs: [p-values, intervals/small-samples]
    let:
      old: '[44, 46, 47, 49, 50, 50, 51, 53, 54, 56]'
      new: '[46, 51, 56, 60, 65, 70]'
      test: welch_t(old, new)
    text: |
      **Welch's t-test** compares the means of two independent groups. The variances of independent
      estimates add, so

      $$
      t = \frac{\bar x_2 - \bar x_1}{\sqrt{s_1^2/n_1 + s_2^2/n_2}}
      $$

      The SDs are themselves estimates, so the p-value comes from Student's t, whose tails are heavier
      than the normal's. Its degrees of freedom lie between the smaller group's $n - 1$ and
      $n_1 + n_2 - 2$. Software works them out, and these questions give them to you. With small groups,
      the test needs roughly normal data.

      ## Worked example

      Ten runs with an old loader took {{ old }} minutes. Six with a new one took {{ new }}.

      1. The means are {{ mean(old) }} and {{ mean(new) }}, and the variances are {{ var(old):.2f }} and
         {{ var(new):.2f }}.
      2. The SE of the difference is $\sqrt{{{ var(old):.2f }}/10 + {{ var(new):.2f }}/6} = {{ test.se:.3f }}$.
      3. So $t = {{ test.diff }}/{{ test.se:.3f }} = {{ test.t:.2f }}$, and software gives
         {{ test.df:.1f }} degrees of freedom.
      4. In the scratchpad, `t_cdf(t, df)` is the area to the left of t. The two-sided p-value is
         `2 * t_cdf(-abs(t), df)`, or {{ test.p:.2f }}, so the gap is not significant at 0.05.

      The normal curve gives a misleading {{ 2 * normal_cdf(-abs(test.t)):.3f }} here. With so few runs,
      using it raises too many false alarms.

      ## The usual mistake

      The older **pooled t-test** assumes that both groups have one variance, which it estimates mostly
      from the larger group. When the smaller group is the noisier, it understates the SE and raises too
      many false alarms. When the larger is the noisier, it raises too few, and misses real effects.
      With groups of equal size, the two tests have the same SE. Welch's test loses little when the
      variances are equal, so make it your default.

      ## In Python

      scipy runs the pooled test unless you pass `equal_var=False`.

      ```python
      from scipy import stats

      old = [{{ old }}]
      new = [{{ new }}]
      result = stats.ttest_ind(new, old, equal_var=False)
      print(result.statistic, result.df)  # {{ test.t:.2f }} and {{ test.df:.1f }}
      print(result.pvalue)  # {{ test.p:.3f }}
      ```

  - id: power
    title: Two errors, and power
    needs: [two-rates, distributions/normal]
    let:
      se: sqrt((0.08 * 0.92 + 0.09 * 0.91) / 5000)
      shift: round(0.01 / se, 3)
      power: normal_cdf(shift - 1.96)
    text: |
      A **type I error** is a false alarm: rejecting a true null. When the null is true, its
      probability is $\alpha$, whatever the sample size. A **type II error** is a miss: failing to
      reject a false null. **Power** is the probability of detecting a real effect of a stated size,
      which is one minus the probability of a miss.

      A true effect $\delta$ moves the centre of z from 0 to $\delta/\text{SE}$. Power is the share of
      that bell beyond ±1.96. For a two-sided test at 0.05, ignoring the far tail, it is

      ```text
      normal_cdf(abs(delta) / se - 1.96)
      ```

      Power grows with the effect and the sample size, and falls with noise. Lowering $\alpha$ buys
      fewer false alarms with more misses. A common aim is 80% power for the smallest effect that
      matters.

      ## Worked example

      Suppose that the true rates are 8% and 9%, and that you test 5,000 users in each group.

      1. The SE of the difference is
         $\sqrt{(0.08 \times 0.92 + 0.09 \times 0.91)/5000} = {{ se:.6f }}$.
      2. So z centres on $0.01/{{ se:.6f }} = {{ shift:.3f }}$, which is short of 1.96.
      3. The power is `normal_cdf({{ shift:.3f }} - 1.96)`, or {{ power:.2f }}. The test misses this real
         gain {{ 1 - power:.0% }} of the time.

      To be significant here, an estimate must reach 1.96 SEs, or {{ 196 * se:.2f }} points, which is more
      than the true gain. Over all experiments the estimate is unbiased. But when power is low, the
      significant ones exaggerate, and the rest tend to understate.

      ## The usual mistake

      People take $\alpha$ for the share of significant results that are false. Test 100 ideas of which
      10 work, with 80% power. You can expect 8 detections and $90 \times 0.05 = 4.5$ false alarms, so
      4.5 of the 12.5 significant results, or 36%, are false.

      ## In Python

      statsmodels also counts the far tail and pools the rates under the null, which changes little.

      ```python
      from statsmodels.stats.proportion import power_proportions_2indep

      result = power_proportions_2indep(diff=0.01, prop2=0.08, nobs1=5000)
      print(result.power)  # {{ power:.2f }}
      ```

  - id: reading-results
    title: Significant is not important
    needs: [power]
    let:
      phones: 2.4
      laptops: 1.2
      gap_se: sqrt(0.6^2 + 0.8^2)
      sides: '[-1.96, 1.96]'
      on_phones: phones + 0.6 * sides
      on_laptops: laptops + 0.8 * sides
      gap: phones - laptops + gap_se * sides
    text: |
      A p-value mixes the size of an effect with the amount of data. With enough data, a trivial effect
      is significant. With too little, a valuable one is not: **no evidence of an effect is not
      evidence of no effect**.

      So decide the smallest effect that would matter, and compare it with the 95% interval, the
      estimate ± 1.96 SE. That interval excludes 0 just when a two-sided z-test with the same SE
      rejects at 0.05. Suppose that a gain must reach 1 point to be worth shipping:

      {{ table(["1.4 to 3.0", "0.1 to 0.5", "−0.3 to 0.4", "−1.5 to 3.5"], ["yes", "yes", "no", "no"], ["large enough", "above 0, but too small", "too small, if any", "too uncertain to judge"], headers=["Interval", "Significant", "The gain looks"]) }}

      The last two intervals both get reported as "not significant", yet one settles the matter and the
      other settles nothing. To claim that a change does no real harm, show that the interval excludes
      every loss that you would care about.

      ## Worked example

      A feature gains {{ phones }} points on phones (SE 0.6) and {{ laptops }} points on laptops (SE 0.8).
      The two groups of users are independent, and a gain of 1 point is worth shipping.

      1. On phones, the interval is {{ phones }} ± 1.96 × 0.6, or {{ on_phones[0]:.1f }} to
         {{ on_phones[1]:.1f }}. All of it is large enough.
      2. On laptops, it is {{ laptops }} ± 1.96 × 0.8, or {{ on_laptops[0]:.1f }} to
         {{ on_laptops[1]:.1f }}. That allows both no gain and a valuable one.
      3. The gap between the gains is {{ phones - laptops:.1f }}, and its SE is
         $\sqrt{0.6^2 + 0.8^2} = {{ gap_se:.1f }}$.
      4. The gap's interval is {{ gap[0]:.1f }} to {{ gap[1]:.1f }}, so the two gains may be equal or far
         apart.

      ## The usual mistake

      A report of that example might say that the feature "works on phones but not on laptops". One
      significant result and one that is not need not differ from each other. To compare two effects,
      estimate their difference, with its own standard error.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      se = np.hypot(0.6, 0.8)
      low, high = stats.norm.interval(0.95, loc={{ phones }} - {{ laptops }}, scale=se)
      print(low, high)  # {{ gap[0]:.2f }} to {{ gap[1]:.2f }}
      ```

questions:
  - id: meaning-of-p
    type: choice
    tags: [p-values]
    lesson: p-values
    choices:
      - text: It reads the p-value as it should be read
        correct: reading == "sound"
        why: A sound reading assumes the null, and says how often data at least this extreme then arise.
      - text: It mistakes p for the chance that the null is true
        correct: reading == "null"
        why: That error reverses the condition. The chance of the null also depends on how plausible it was beforehand.
      - text: It mistakes p for a measure of the effect's size
        correct: reading == "size"
        why: That error ignores the standard error. A tiny effect and a huge one can give the same p-value.
      - text: It mistakes p for the chance of failing to repeat
        correct: reading == "rerun"
        why: That error ignores the true effect, which is what decides how often a rerun is significant.
    cases:
      - let: {reading: '"sound"'}
        prompt: |
          A new ranker raised the click rate, with a two-sided p-value of 0.03. A report says: "A ranker
          that changed nothing would give a gap this large or larger, in either direction, 3% of the
          time." What do you make of it?
        solution: It starts from no effect, and gives the probability of the data. That is the definition.
      - let: {reading: '"null"'}
        prompt: |
          A new checkout raised sales, with a two-sided p-value of 0.02. A report says: "Given a gap this
          large, the probability is only 2% that luck alone is at work." What do you make of it?
        solution: '"Luck alone is at work" is the null. The 2% is the probability of such a gap given the null, and not the reverse.'
      - let: {reading: '"rerun"'}
        prompt: |
          A new prompt raised ratings, with a two-sided p-value of 0.03. A report says: "Of 100 more
          experiments like this one, about 97 would be significant too." What do you make of it?
        solution: Even if the true gain equals this estimate, only about 58% of reruns are significant at 0.05.
      - let: {reading: '"sound"'}
        prompt: |
          Two servers differ in mean latency, with a two-sided p-value of 0.40. A report says: "Of 100
          experiments on two servers that are truly alike, about 40 would find them at least this far
          apart." What do you make of it?
        solution: It assumes the null, and counts the results that are at least as extreme as this one.
      - let: {reading: '"size"'}
        prompt: |
          A new font raised reading time, with a two-sided p-value of 0.0001. A report says: "With a
          value so far below 0.05, readers are clearly staying much longer." What do you make of it?
        solution: With millions of readers, a gain of a fraction of a second can give this p-value.
      - let: {reading: '"null"'}
        prompt: |
          Two models differ in accuracy, with a two-sided p-value of 0.80. A report says: "The odds are
          four to one that they are equally good." What do you make of it?
        solution: Odds of four to one are a probability of 0.80, here given to the null. A test cannot supply that.

  - id: z-to-p
    type: parts
    tags: [p-values]
    lesson: p-values
    let:
      target: pick([120, 150, 200, 250])
      se: round(uniform(1.5, 4.5), 1)
      observed: round(target + pick([-1, 1]) * uniform(0.9, 3) * se, 1)
      score: (observed - target) / se
      tails: 2 * normal_cdf(-abs(score))
    data: [target, observed, se]
    prompt: |
      A service is meant to have a mean latency of {{ target }} ms. A large random sample of requests has
      a mean of {{ observed:.1f }} ms, with a standard error of {{ se:.1f }} ms. Test the null hypothesis
      that the true mean is {{ target }} ms.
    parts:
      - id: z
        type: numeric
        prompt: What is z, taking the sample mean minus the null value?
        answer: score
        kind: statistic
      - id: p
        type: numeric
        prompt: What is the two-sided p-value?
        answer: tails
        kind: p
        follow: 2 * normal_cdf(-abs(z))
        mistakes:
          - name: one tail for two
            answer: tails / 2
            why: That is the area of one tail. A two-sided p-value counts both.
          - name: the middle for the tails
            answer: 1 - tails
            why: That is the area between the two tails. The p-value is the area outside.
    hints:
      - z is the gap from the null value, counted in standard errors.
      - '`normal_cdf(-abs(z))` is the area of one tail.'
    solution: |
      $z = ({{ observed:.1f }} - {{ target }})/{{ se:.1f }} = {{ score:.2f }}$, and
      `2 * normal_cdf(-abs(z))` gives {{ tails:.4f }}. If the true mean were {{ target }} ms, about
      {{ tails:.1% }} of samples would land at least this far from it, on one side or the other.

  - id: steps-of-a-test
    type: open
    tags: [p-values]
    lesson: p-values
    cases:
      - prompt: |
          You are about to test whether a new prompt changes the share of support tickets that a bot
          resolves. What do you fix before seeing the data, and how do you then reach a verdict?
        answer: |
          Fix the null hypothesis (both prompts resolve the same share), the alternative (the shares
          differ, in either direction) and the significance level. Then divide the observed difference
          by its standard error, and find the probability of a statistic at least that extreme if the
          null were true. Reject the null if that p-value is below the level.
        points:
          - The null, the alternative and the level are fixed first
          - The statistic measures the difference against its standard error
          - The p-value is computed under the null and compared with the level
      - prompt: |
          A supplier promises a mean latency of 100 ms. You decided in advance to test, at 0.05, only
          whether it is slower than that. A large sample has a mean of 94 ms, with an SE of 2 ms. State
          the hypotheses, and carry the test through to its verdict.
        answer: |
          The null is that the true mean is 100 ms (or less), and the alternative is that it is more.
          Here $z = (94 - 100)/2 = -3$. The one-sided p-value is the area above −3, which is about
          0.999, so the null is not rejected. The gap is large, but it lies on the side that this test
          does not count.
        points:
          - The alternative is one-sided, that the mean exceeds 100 ms
          - z is −3, so the p-value, the area above it, is close to 1
          - The null is not rejected

  - id: choosing-the-tail-afterwards
    type: choice
    tags: [p-values, error-types]
    lesson: p-values
    shuffle: false
    choices:
      - text: 2.5% of the time
        correct: percent == 2.5
        why: That is the area of one tail beyond 1.96.
      - text: 5% of the time
        correct: percent == 5
        why: That is the area of one tail beyond 1.645, or of both tails beyond 1.96.
      - text: 10% of the time
        correct: percent == 10
        why: That is the area of both tails beyond 1.645.
    cases:
      - let: {percent: 10}
        prompt: |
          An analyst looks at which way a result went, and then runs a one-sided z-test in that direction
          at $\alpha = 0.05$. When there is no effect, how often does the analyst reject the null?
        solution: The top 5% and the bottom 5% of results both lead to rejection. It is a two-sided test at 0.10.
      - let: {percent: 5}
        prompt: |
          Before each experiment, an analyst writes down the direction that she expects. She then runs a
          one-sided z-test in that direction at $\alpha = 0.05$. When there is no effect, how often does
          she reject the null?
        solution: The side is fixed before the data arrive, so only one 5% tail can reject.
      - let: {percent: 2.5}
        prompt: |
          A team runs a two-sided z-test at $\alpha = 0.05$, and ships a change only if the result is
          significant and is a gain. When there is no effect, how often does the team ship?
        solution: The 5% of significant results are split evenly between gains and losses.
      - let: {percent: 10}
        prompt: |
          A script runs a one-sided z-test for a rise at $\alpha = 0.05$. If that is not significant, it
          runs another for a fall, at the same level. When there is no effect, how often does it find
          something significant?
        solution: Each test has its own 5% tail, and the two tails do not overlap, so they add.
      - let: {percent: 5}
        prompt: |
          An analyst runs a two-sided z-test at $\alpha = 0.05$. If it is significant, he looks at which
          way the result went, and announces a change in that direction. When there is no effect, how
          often does he announce one?
        solution: A two-sided test has already allowed for both tails, so reading off the direction costs nothing.

  - id: pooled-test
    type: parts
    tags: [proportions, p-values]
    lesson: two-rates
    let:
      n_old: pick([3000, 4000, 5000])
      n_new: pick([400, 500, 600])
      rate: uniform(0.06, 0.14)
      x_old: binomial(n_old, rate)
      x_new: binomial(n_new, rate + pick([-1, 1, 1]) * 2 * sqrt(rate * (1 - rate) / n_new))
      test: two_proportion_z(x_old, n_old, x_new, n_new)
      corrected_z: (abs(test.diff) - (1 / n_old + 1 / n_new) / 2) / test.se_pooled
    require:
      - x_new >= 15
      - 1 < abs(test.z) < 3.1
      - abs(abs(test.z) - 1.96) > 0.1
      - abs(test.z - test.diff / test.se_unpooled) > 0.05
      - abs(corrected_z - abs(test.diff) / test.se_unpooled) > 0.04
    data: [x_old, n_old, x_new, n_new]
    prompt: |
      A new checkout was shown to a small random share of users. The old one converted {{ x_old }} of
      {{ n_old:,d }} users, and the new one {{ x_new }} of {{ n_new }}.
    parts:
      - id: z
        type: numeric
        prompt: What is the pooled z statistic, new minus old?
        answer: test.z
      - id: p
        type: numeric
        prompt: What is the two-sided p-value?
        answer: test.p
        follow: 2 * normal_cdf(-abs(z))
      - id: verdict
        type: choice
        prompt: At $\alpha = 0.05$, what do you report?
        shuffle: false
        choices:
          - text: There is evidence that the true rates differ
            correct: test.p < 0.05
            follow: p < 0.05
            why: This is the report when p is below 0.05. It is not proof, since false alarms happen.
          - text: There is too little evidence to say that they differ
            correct: test.p >= 0.05
            follow: p >= 0.05
            why: This is the report when p is 0.05 or more.
          - text: The true rates have been shown to be equal
            why: No p-value can show that. A real difference may be too small for this sample to detect.
    hints:
      - Under the null there is one rate. Estimate it from all the users together.
      - The standard error is $\sqrt{\bar p (1 - \bar p)(1/n_1 + 1/n_2)}$.
    solution: |
      The rates are {{ test.p1:.4f }} (old) and {{ test.p2:.4f }} (new), and the pooled rate is
      $\bar p = {{ x_old + x_new }}/{{ n_old + n_new }} = {{ test.pooled:.4f }}$. So

      $$
      \text{SE} = \sqrt{\bar p (1 - \bar p)(1/{{ n_old }} + 1/{{ n_new }})} = {{ test.se_pooled:.5f }}
      $$

      Then $z = ({{ x_new }}/{{ n_new }} - {{ x_old }}/{{ n_old }})/\text{SE} = {{ test.z:.2f }}$, and
      `2 * normal_cdf(-abs(z))` gives {{ test.p:.4f }}.
      {{ "Equal rates would seldom give a gap this large, so reject the null." if test.p < 0.05 else "Equal rates would give a gap this large too often to rule them out, which is not to say that they are equal." }}

  - id: which-standard-error
    type: choice
    tags: [proportions, intervals]
    lesson: two-rates
    let:
      test: two_proportion_z(rate_1 * n_1, n_1, rate_2 * n_2, n_2)
      ratio: test.se_pooled / test.se_unpooled
    prompt: |
      The {{ metric }} is {{ rate_1:.0% }} in a control group of {{ n_1:,d }}, and {{ rate_2:.0% }} in a
      trial group of {{ n_2:,d }}. A colleague reuses the test's pooled standard error to build a 95%
      interval for the difference. How does its width compare with that of the unpooled interval?
    shuffle: false
    choices:
      - text: It is much narrower
        correct: ratio < 0.8
        why: Pooling understates the noise when the small group's rate is much the nearer to 50%.
      - text: It is nearly the same
        correct: 0.95 < ratio < 1.05
        why: Pooling changes little when the groups are equal in size, or their rates are close.
      - text: It is much wider
        correct: ratio > 1.25
        why: Pooling overstates the noise when the small group's rate is much the further from 50%.
    solution: |
      The pooled rate is {{ test.pooled:.1% }}. The SE is {{ test.se_pooled:.4f }} pooled and
      {{ test.se_unpooled:.4f }} unpooled. Pooling assumes that the true rates are equal, so an interval
      for their difference should use the unpooled SE.
    cases:
      - let: {metric: '"conversion rate"', n_1: 2000, rate_1: 0.05, n_2: 200, rate_2: 0.15}
      - let: {metric: '"error rate"', n_1: 4000, rate_1: 0.2, n_2: 400, rate_2: 0.05}
      - let: {metric: '"click rate"', n_1: 3000, rate_1: 0.1, n_2: 3000, rate_2: 0.14}
      - let: {metric: '"pass rate"', n_1: 3000, rate_1: 0.95, n_2: 300, rate_2: 0.8}
      - let: {metric: '"completion rate"', n_1: 2000, rate_1: 0.55, n_2: 200, rate_2: 0.9}
      - let: {metric: '"renewal rate"', n_1: 5000, rate_1: 0.4, n_2: 500, rate_2: 0.41}

  - id: interval-for-a-lift
    type: numeric
    tags: [proportions, intervals]
    lesson: two-rates
    let:
      n_old: pick([2000, 2500, 4000])
      n_new: pick([250, 400, 500])
      rate: uniform(0.05, 0.1)
      x_old: binomial(n_old, rate)
      x_new: binomial(n_new, rate + uniform(0.01, 0.06))
      test: two_proportion_z(x_old, n_old, x_new, n_new)
    require:
      - test.se_unpooled / test.se_pooled > 1.06
      - min(abs(test.ci)) > 0.002
    data: [x_old, n_old, x_new, n_new]
    prompt: |
      With the old recommender, {{ x_old }} of {{ n_old:,d }} users clicked. With the new one,
      {{ x_new }} of {{ n_new }} other users did. Give a 95% z interval for the difference in click
      rates, new minus old, in percentage points. Use the unpooled standard error.
    answer: 100 * test.ci
    unit: percentage points
    decimals: 2
    hints:
      - Each rate has variance $p(1 - p)/n$, and the two variances add.
    solution: |
      The rates are $p_1 = {{ x_old }}/{{ n_old }}$ and $p_2 = {{ x_new }}/{{ n_new }}$, a difference of
      {{ 100 * test.diff:.2f }} points. As a proportion, its standard error is

      $$
      \sqrt{p_1(1 - p_1)/{{ n_old }} + p_2(1 - p_2)/{{ n_new }}} = {{ test.se_unpooled:.5f }}
      $$

      The margin is 1.96 times that, or about {{ 196 * test.se_unpooled:.2f }} points, so the interval is
      {{ 100 * test.ci[0]:.2f }} to {{ 100 * test.ci[1]:.2f }}.
      {{ "It lies above 0, so the gain looks real, though its size is loosely known." if test.ci[0] > 0 else "It includes 0, so the data allow a loss as well as a sizeable gain." }}

  - id: unequal-spread
    type: choice
    tags: [t-test]
    lesson: two-means
    prompt: |
      {{ study }} The values are independent and normal, and the two true means are equal. At
      $\alpha = 0.05$, how often does this two-sided test raise a false alarm?
    shuffle: false
    choices:
      - text: Far less than 5% of the time
        correct: alarms == "fewer"
        why: A test rejects too seldom when it overstates the standard error.
      - text: Close to 5% of the time
        correct: alarms == "nominal"
        why: A test keeps its level when its standard error and its tails both suit the data.
      - text: Far more than 5% of the time
        correct: alarms == "more"
        why: A test rejects too often when it understates the standard error, or uses tails that are too thin.
    cases:
      - let:
          study: '"A pooled t-test compares 40 runs on a dedicated machine (SD 2 s) with 8 runs on a shared one (SD 15 s)."'
          alarms: '"more"'
        solution: The pooled variance comes mostly from the 40 quiet runs, but the noise comes from the other 8. The rate is about 39%.
      - let:
          study: '"Welch''s test compares 60 deliveries by van (SD 5 minutes) with 10 by bicycle (SD 20 minutes)."'
          alarms: '"nominal"'
        solution: Welch's test keeps the variances apart, and its degrees of freedom reflect the small, noisy group.
      - let:
          study: '"A pooled t-test compares 50 ratings from a crowd (SD 12 points) with 10 from experts (SD 3 points)."'
          alarms: '"fewer"'
        solution: The 10 steady ratings are treated as if they were as noisy as the crowd's. The rate is under 0.1%, and real effects are missed too.
      - let:
          study: '"Two models are each trained 4 times, with equal SDs. A script computes Welch''s statistic, and rejects when it is outside ±1.96."'
          alarms: '"more"'
        solution: The 1.96 comes from the normal curve. With about 6 degrees of freedom, t passes it about 10% of the time.
      - let:
          study: '"A pooled t-test compares 30 readings from one sensor (SD 2 degrees) with 30 from another (SD 6 degrees)."'
          alarms: '"nominal"'
        solution: With groups of equal size, the pooled SE equals Welch's. At 30 each, the degrees of freedom hardly matter.

  - id: welch-test
    type: parts
    tags: [t-test, p-values]
    lesson: two-means
    let:
      centre: uniform(40, 70)
      old: round(normal(centre, 2, pick([9, 10])), 1)
      new: round(normal(centre + pick([-1, 1]) * 4.6, 4.5, pick([6, 7])), 1)
      test: welch_t(old, new)
      df: round(test.df, 1)
      pooled_var: ((len(old) - 1) * var(old) + (len(new) - 1) * var(new)) / (len(old) + len(new) - 2)
      pooled_t: test.diff / sqrt(pooled_var * (1 / len(old) + 1 / len(new)))
    require:
      - 1.3 < abs(test.t) < 3.6
      - abs(abs(test.t) - t_quantile(0.975, df)) > 0.15
      - abs(pooled_t - test.t) > 0.08
    data: [old, new, df]
    prompt: |
      Independent training runs took these times, in minutes, with two data loaders.

      - `old`: {{ old:.1f }}
      - `new`: {{ new:.1f }}
    parts:
      - id: t
        type: numeric
        prompt: What is Welch's t statistic, new minus old?
        answer: test.t
        method: welch
        mistakes:
          - name: pooled for unpooled
            answer: pooled_t
            why: That pools the two variances. In Welch's test each group keeps its own.
          - name: standard errors added
            answer: test.diff / (sd(old) / sqrt(len(old)) + sd(new) / sqrt(len(new)))
            why: That adds the two standard errors. Add their squares, then take the root.
      - id: p
        type: numeric
        prompt: It has {{ df }} degrees of freedom (`df`). What is the two-sided p-value?
        answer: test.p
        method: welch
        follow: 2 * t_cdf(-abs(t), df)
      - id: verdict
        type: choice
        prompt: At $\alpha = 0.05$, what do you report?
        shuffle: false
        choices:
          - text: There is evidence that the true means differ
            correct: test.p < 0.05
            follow: p < 0.05
            why: This is the report when p is below 0.05. It is not proof, since false alarms happen.
          - text: There is too little evidence to say that they differ
            correct: test.p >= 0.05
            follow: p >= 0.05
            why: This is the report when p is 0.05 or more.
          - text: The true means have been shown to be equal
            why: No p-value can show that, least of all from so few runs.
    hints:
      - The variance of each mean is its group's `var` divided by its `len`. The two add.
      - '`t_cdf(-abs(t), df)` is the area of one tail.'
    solution: |
      The means are {{ mean(old):.2f }} (old) and {{ mean(new):.2f }} (new), and the variances are
      {{ var(old):.2f }} and {{ var(new):.2f }}. These lines give a standard error of {{ test.se:.3f }},
      $t = {{ test.t:.2f }}$ and $p = {{ 2 * t_cdf(-abs(test.t), df):.4f }}$.

      ```text
      se = sqrt(var(old) / len(old) + var(new) / len(new))
      t = (mean(new) - mean(old)) / se
      2 * t_cdf(-abs(t), df)
      ```

      {{ "That is below 0.05: the new loader looks " + ("slower." if test.t > 0 else "faster.") if test.p < 0.05 else "That is above 0.05: so few runs cannot tell this gap from noise." }}

  - id: name-the-error
    type: choice
    tags: [error-types]
    lesson: power
    choices:
      - text: Type I errors get rarer, and type II errors get more common
        correct: change == "stricter"
        why: This is the trade made by lowering $\alpha$.
      - text: Type I errors get more common, and type II errors get rarer
        correct: change == "looser"
        why: This is the trade made by raising $\alpha$.
      - text: Type I errors stay as they are, and type II errors get rarer
        correct: change == "smaller se"
        why: This follows from a smaller standard error at the same $\alpha$.
      - text: Type I errors stay as they are, and type II errors get more common
        correct: change == "larger se"
        why: This follows from a larger standard error at the same $\alpha$.
    cases:
      - let: {change: '"stricter"'}
        prompt: |
          A release is blocked if a test rejects the null "latency is unchanged". The team moves $\alpha$
          from 0.05 to 0.01, and keeps the same sample size. What happens to the two error rates?
        solution: The statistic must clear a higher bar. Fewer good releases are blocked, and more real slowdowns get through.
      - let: {change: '"smaller se"'}
        prompt: |
          A team that tests at $\alpha = 0.05$ starts to put four times as many users in each experiment.
          What happens to the two error rates?
        solution: The SE halves, so real effects stand out more. The level alone sets the rate of false alarms.
      - let: {change: '"looser"'}
        prompt: |
          A drift monitor used to raise an alert when $|z| > 2.58$. It now does so when $|z| > 1.96$, on
          the same amount of data. What happens to the two error rates?
        solution: That moves $\alpha$ from 0.01 to 0.05. More real drift is caught, and more quiet days raise an alert.
      - let: {change: '"larger se"'}
        prompt: |
          A team swaps its careful graders for cheap ones, whose scores have the same mean but more random
          noise. It keeps its t-test, its $\alpha$ and its sample size. What happens to the two error
          rates?
        solution: The test estimates the larger SE and so keeps its level. But a real effect is now fewer SEs from zero.

  - id: read-the-power
    type: choice
    tags: [power]
    lesson: power
    let:
      shift: pick([0, 1.96, 3.6])
      z: normal(pick([-1, 1]) * shift, 1, 2000)
    prompt: |
      One experiment was simulated 2,000 times. Its test rejects when z falls outside the lines at ±1.96.
      About how often does it reject?

      {{ histogram(z, bins=24, x_label="z") + rule(x=[-1.96, 1.96]) }}
    shuffle: false
    choices:
      - text: 5% of the time
        correct: shift == 0
        why: That is a bell centred on 0, with only its thin tails outside the lines.
      - text: 50% of the time
        correct: shift == 1.96
        why: That is a bell centred on one of the lines, with half of it on each side.
      - text: 95% of the time
        correct: shift == 3.6
        why: That is a bell centred well outside the lines, with only one thin tail between them.
    hints:
      - Find the centre of the bell, and see where it lies against the lines.
    solution: |
      Here {{ mean(abs(z) > 1.96):.0% }} of the runs fall outside the lines.
      {{ "The bell is centred on 0, as it is when the null is true, so these rejections are false alarms." if shift == 0 else "The true effect is about " + text(shift, ".1f") + " standard errors from 0, and this share is the test's power to detect it." }}

  - id: power-of-a-test
    type: parts
    tags: [power, proportions]
    lesson: power
    let:
      p_old: pick([0.05, 0.08, 0.1, 0.12, 0.2])
      p_new: round(p_old + pick([0.01, 0.015, 0.02]), 3)
      n: 100 * integers(20, 101)
      spread: sqrt((p_old * (1 - p_old) + p_new * (1 - p_new)) / n)
      shift: (p_new - p_old) / spread
      chance: normal_cdf(shift - 1.96)
    require:
      - 1.2 < shift < 3.3
      - abs(shift - 1.96) > 0.1
    data: [p_old, p_new, n]
    prompt: |
      Suppose that a change truly lifts conversion from {{ 100 * p_old }}% to {{ 100 * p_new }}%. You
      plan a two-sided z-test at $\alpha = 0.05$, with {{ n:,d }} users in each group.
    parts:
      - id: se
        type: numeric
        prompt: At those true rates, what is the unpooled standard error of the difference, as a proportion?
        answer: spread
        decimals: 5
        mistakes:
          - name: one sample for two
            answer: sqrt(p_old * (1 - p_old) / n)
            why: That is the standard error of one rate. A difference has the noise of both.
      - id: power
        type: numeric
        prompt: What is the test's power, by the normal approximation, as a probability?
        answer: chance
        # Two decimals leave room for the pooled and arcsine formulas that libraries use.
        decimals: 2
        follow: normal_cdf((p_new - p_old) / se - 1.96)
        mistakes:
          - name: a miss for power
            answer: 1 - chance
            why: That is the probability of a miss. Power is the probability of detecting the lift.
          - name: one tail for two
            answer: normal_cdf(shift - 1.645)
            why: That uses the one-sided critical value, 1.645. A two-sided test needs 1.96.
    hints:
      - Each rate has variance $p(1 - p)/n$, and the two variances add.
      - z is a bell of SD 1, centred on the true difference over its SE. How much of it passes 1.96?
    solution: |
      $$
      \text{SE} = \sqrt{({{ p_old }} \times {{ 1 - p_old }} + {{ p_new }} \times {{ 1 - p_new }})/{{ n }}} = {{ spread:.5f }}
      $$

      So z centres on ${{ p_new - p_old }}/\text{SE} = {{ shift:.2f }}$. The power is the area of that
      bell above 1.96, which is `normal_cdf({{ p_new - p_old }} / se - 1.96)`, or {{ chance:.3f }}. The
      test would miss this real lift {{ 1 - chance:.0% }} of the time.

  - id: lucky-winner
    type: choice
    tags: [power]
    lesson: power
    prompt: '{{ study }} On average, how do those estimates compare with the true gain?'
    shuffle: false
    choices:
      - text: They are clearly smaller
        correct: estimates == "smaller"
        why: This happens when the luckiest experiments have been filtered out.
      - text: They are almost the same
        correct: estimates == "same"
        why: The estimate is unbiased, so this happens when few or no experiments are filtered out.
      - text: They are clearly larger
        correct: estimates == "larger"
        why: This happens when only the lucky experiments get through the filter.
    cases:
      - let:
          study: '"Many teams test one change, each with 20% power for its true gain. Those that find a significant gain publish their estimates."'
          estimates: '"larger"'
        solution: The true gain is about 1.1 SEs, and a significant estimate is at least 1.96. On average it is over twice the truth.
      - let:
          study: '"Many shops test one offer, each with 20% power for its true gain. Each sends its estimate to head office, whatever its p-value."'
          estimates: '"same"'
        solution: Low power makes each estimate noisy. It is selection that makes them biased, and there is none here.
      - let:
          study: '"Many regions test one feature, each with 50% power for its true gain. A sceptic collects the estimates that were not significant."'
          estimates: '"smaller"'
        solution: At 50% power the true gain is 1.96 SEs, so the estimates that miss significance are those that fell below it.
      - let:
          study: '"Many labs test one method, each with 99% power for its true gain. Those that find a significant gain publish their estimates."'
          estimates: '"same"'
        solution: The filter removes only one estimate in 100, so the rest average less than 1% above the truth.

  - id: false-share-of-wins
    type: numeric
    tags: [error-types, power]
    lesson: power
    let:
      ideas: pick([200, 400, 600, 1000])
      working: ideas * pick([0.05, 0.1, 0.15, 0.2, 0.3])
      power: pick([0.3, 0.4, 0.5, 0.6, 0.8])
      alpha: pick([0.05, 0.05, 0.1])
      hits: working * power
      alarms: (ideas - working) * alpha
    require:
      - abs(hits - alarms) > 1
    data: [ideas, working, power, alpha]
    prompt: |
      A company tests {{ ideas:,d }} ideas at $\alpha = {{ alpha }}$. In truth {{ working }} of them work,
      and each of those is detected with {{ power:.0% }} power. The rest do nothing. Going by the expected
      counts, what percentage of the significant results are false alarms?
    answer: 100 * alarms / (alarms + hits)
    unit: '%'
    decimals: 1
    mistakes:
      - name: α for the false share
        answer: 100 * alpha
        why: That is the share of useless ideas that come out significant. You need the share of significant ideas that are useless.
      - name: the complement
        answer: 100 * hits / (alarms + hits)
        why: That is the share of significant results that are real.
      - name: α applied to every idea
        answer: 100 * ideas * alpha / (ideas * alpha + hits)
        why: Only the {{ ideas - working }} ideas that do nothing can raise a false alarm.
    hints:
      - Count the detections among the ideas that work, and the false alarms among the rest.
    solution: |
      Expect {{ working }} × {{ power }} = {{ hits }} detections and {{ ideas - working }} × {{ alpha }} =
      {{ alarms }} false alarms. So {{ alarms }} of {{ alarms + hits }} significant results are false:
      {{ alarms / (alarms + hits):.1% }}. That share depends on the power and on how many ideas are good,
      not on $\alpha$ alone.

  - id: power-before-launch
    type: open
    tags: [power, error-types]
    lesson: power
    cases:
      - prompt: |
          A planned experiment has 30% power for the smallest gain that would be worth shipping. What
          does that mean, and what, if anything, would you change?
        answer: |
          If the gain is really that size, the test will be significant only 30% of the time. It will
          usually miss such a change, so a result that is not significant will say little. Collecting
          more data, or using a less noisy metric, shrinks the standard error and raises the power
          without adding false alarms.
        points:
          - Power is the chance of a significant result if that gain is real
          - A gain of that size is missed 70% of the time
          - More data or less noise raises power
      - prompt: |
          A plan says "90% power". That figure is for the 5-point gain that the team hopes for, though a
          gain of 1 point would be worth shipping. What does the figure mean, and what, if anything,
          would you change?
        answer: |
          Power belongs to one size of effect. A true gain of 5 points will be detected 90% of the time,
          but a gain of 1 point only about 10% of the time. Size the experiment for the smallest gain
          that matters. An effect a fifth as large needs about 25 times the data.
        points:
          - The 90% holds only if the true gain is 5 points
          - A worthwhile gain of 1 point will usually be missed
          - Plan for the smallest gain that matters, which takes far more data
      - prompt: |
          A planned experiment has 90% power, at $\alpha = 0.05$, for the smallest gain that would be
          worth shipping. A manager worries that the missing 10% means that one useless change in ten
          will be called significant. What does the figure mean, and what, if anything, would you change?
        answer: |
          The 10% is the chance of missing a real gain of that size, which is a type II error, and larger
          gains are missed less often. Useless changes are called significant 5% of the time, as set by
          $\alpha$. The plan is sound as it stands.
        points:
          - The 10% is the chance of missing a real gain of that size
          - False alarms are set by the level, at 5%
          - The plan needs no change

  - id: tiny-but-significant
    type: choice
    tags: [effect-size, p-values]
    lesson: reading-results
    choices:
      - text: It is significant, and large enough to be worth having
        correct: low > needed
        why: This is the reading when the whole interval lies above the amount that matters.
      - text: It is significant, and too small to be worth having
        correct: 0 < low and high < needed
        why: This is the reading when the whole interval lies between 0 and the amount that matters.
      - text: It is not significant, and too small to be worth having
        correct: low < 0 and high < needed
        why: This is the reading when the interval includes 0, and stops short of the amount that matters.
      - text: It is not significant, but may be large enough to be worth having
        correct: low < 0 and high > needed
        why: This is the reading when the interval includes both 0 and the amount that matters.
    solution: |
      The interval runs from {{ low:.1f }} to {{ high:.1f }}. Compare it first with 0, which it
      {{ "excludes" if low > 0 else "includes" }}, and then with the {{ needed }} that is needed.
      {{ "All of it is above that." if low > needed else "All of it is below that." if high < needed else "It includes that too, so more data are needed to decide." }}
    cases:
      - let: {low: 0.3, high: 0.5, needed: 5}
        prompt: |
          A cache is worth its upkeep only if it saves 5 ms. On millions of requests it saves 0.4 ms, with
          a 95% interval of 0.3 to 0.5. What do you conclude about the saving?
      - let: {low: -1.9, high: 3.9, needed: 2}
        prompt: |
          A larger model is worth its cost only if it gains 2 points of accuracy. On a test set it gains
          1.0 point, with a 95% interval of −1.9 to 3.9. What do you conclude about the gain?
      - let: {low: 0.3, high: 0.9, needed: 0.1}
        prompt: |
          A new checkout pays for itself if it adds 0.1 points of conversion. In an experiment it adds 0.6
          points, with a 95% interval of 0.3 to 0.9. What do you conclude about the gain?
      - let: {low: -4, high: 20, needed: 60}
        prompt: |
          A build tool is worth adopting only if it saves 60 seconds a build. In a trial it saves 8
          seconds, with a 95% interval of −4 to 20. What do you conclude about the saving?

  - id: no-significant-loss
    type: open
    tags: [effect-size, power]
    lesson: reading-results
    cases:
      - prompt: |
          A compressed model scores 2 points lower in accuracy than the original (95% interval for the
          change: −7 to +3, p = 0.43). A loss of up to 1 point is acceptable. The report says: "No
          significant difference, so it is safe to switch." Do you agree, and why?
        answer: |
          No. Failing to reject the null does not show that it is true. The interval allows a loss of up
          to 7 points, so the test was too weak to tell. Gather enough data to see whether the interval
          excludes every loss of more than 1 point.
        points:
          - Not significant does not mean no effect
          - The interval includes losses large enough to matter
          - The claim needs an interval that excludes every unacceptable loss
      - prompt: |
          A cheaper server changes the success rate by −0.1 points (95% interval: −0.3 to +0.1,
          p = 0.33). A loss of up to 1 point is acceptable. The report says: "The interval rules out any
          loss that matters, so it is safe to switch." Do you agree, and why?
        answer: |
          Yes. The worst plausible loss is 0.3 points, well within the 1 point allowed. The claim rests
          on that narrow interval, and not on the large p-value. It does not say that the loss is zero.
        points:
          - The claim is supported
          - The whole interval lies above the largest acceptable loss
          - It is the interval that shows this, and not the p-value
      - prompt: |
          A faster tokeniser changes accuracy by −0.2 points (95% interval: −0.3 to −0.1, p = 0.0001). A
          loss of up to 1 point is acceptable. The report says: "The loss is highly significant, so we
          cannot switch." Do you agree, and why?
        answer: |
          No. The small p-value is strong evidence of some loss, but it says nothing of the size. The
          interval puts the loss at 0.3 points or less, well within what was agreed, so the switch is
          acceptable.
        points:
          - Significant does not mean large enough to matter
          - The whole interval lies within the acceptable loss

  - id: significant-here-not-there
    type: choice
    tags: [effect-size, p-values]
    lesson: reading-results
    let:
      se: sqrt(se_1^2 + se_2^2)
      gap: lift_1 - lift_2
      low: gap - 1.96 * se
      high: gap + 1.96 * se
    prompt: |
      A feature lifts retention by {{ lift_1:.1f }} points {{ first }} (SE {{ se_1:.1f }},
      {{ "significant" if lift_1 / se_1 > 1.96 else "not significant" }}), and by {{ lift_2:.1f }} points
      {{ second }} (SE {{ se_2:.1f }}, {{ "significant" if lift_2 / se_2 > 1.96 else "not significant" }}).
      The groups are independent. With 95% confidence, what can you say about the two true lifts?
    shuffle: false
    choices:
      - text: They are less than a point apart
        correct: -1 < low and high < 1
        why: This needs the whole interval for their difference to lie between −1 and 1.
      - text: They are more than a point apart
        correct: low > 1
        why: This needs the whole interval for their difference to lie beyond 1.
      - text: They might be equal, or several points apart
        correct: low < 0 and high > 2
        why: This is the reading when the interval for their difference holds both 0 and gaps of several points.
    solution: |
      The separate verdicts do not settle it. The difference is {{ gap:.1f }}, and its SE is
      $\sqrt{{{ se_1:.1f }}^2 + {{ se_2:.1f }}^2} = {{ se:.2f }}$. So its 95% interval runs from
      {{ low:.1f }} to {{ high:.1f }} points.
    cases:
      - let: {first: '"on phones"', lift_1: 2.2, se_1: 1, second: '"on laptops"', lift_2: 1.8, se_2: 1}
      - let: {first: '"for new users"', lift_1: 6, se_1: 0.3, second: '"for regulars"', lift_2: 2, se_2: 0.4}
      - let: {first: '"in Europe"', lift_1: 0.3, se_1: 0.1, second: '"in Asia"', lift_2: 0.1, se_2: 0.1}
      - let: {first: '"on the free plan"', lift_1: 5.1, se_1: 1.5, second: '"on the paid plan"', lift_2: 4.9, se_2: 2}
      - let: {first: '"in the app"', lift_1: 5.4, se_1: 0.6, second: '"on the web"', lift_2: 0.4, se_2: 0.8}
      - let: {first: '"in cities"', lift_1: 3.1, se_1: 0.2, second: '"elsewhere"', lift_2: 3, se_2: 0.2}

  - id: beyond-the-p-value
    type: open
    tags: [effect-size]
    lesson: reading-results
    cases:
      - prompt: |
          Experiment A reports p = 0.0001 and experiment B reports p = 0.04, both for gains in the same
          metric. A manager concludes that A's change has the bigger effect. Does that follow, and what
          would you ask to see?
        answer: |
          No. A p-value reflects the estimate divided by its standard error, so it depends on the sample
          size and the noise as well as on the effect. A could be a tiny gain measured on millions of
          users, and B a large one measured on a few hundred. Ask for each estimated gain with its
          confidence interval.
        points:
          - A p-value depends on sample size and noise as well as on the effect
          - Compare the estimated effects, with their intervals
      - prompt: |
          A change gained 3 points in an experiment on 40,000 users (p = 0.001). A rerun on 4,000 users
          also gained 3 points, but had p = 0.30. A manager concludes that the rerun contradicts the
          first result. Does that follow, and what would you ask to see?
        answer: |
          No. The two estimates are the same. With a tenth of the users, the rerun's standard error is
          about three times as large, so it had little power. Ask for the intervals: the rerun's is wide,
          and holds both 0 and the whole of the first one.
        points:
          - The estimates agree, so there is no contradiction
          - The larger p-value comes from the smaller sample's larger standard error
          - Compare the intervals, and not the two verdicts
      - prompt: |
          Experiment A gains 4.0 points (95% interval: 3.0 to 5.0), and the independent experiment B gains
          0.5 points in the same metric (0.4 to 0.6). B has the smaller p-value, yet a manager concludes
          that A's change has the bigger effect. Does that follow, and what would you ask to see?
        answer: |
          Yes. The intervals show the sizes, and A's lies far above B's. B's p-value is smaller only
          because its standard error is a tenth as large. To say how much bigger A's effect is, ask for an
          interval for the difference, which here is about 2.5 to 4.5 points.
        points:
          - It follows, since A's interval lies far above B's
          - B's smaller p-value comes from its smaller standard error, and not from a larger effect
