bank: groups
title: Several groups

lessons:
  - id: one-way
    title: 'Comparing several means: ANOVA'
    needs: [counts/tests-and-intervals, counts/paired-t]
    seed: 2
    let:
      g: repeat(["A", "B", "C"], 5)
      y: round(normal(repeat([20, 22, 26], 5), 3))
      each: summarise(y, g)
      test: anova(y, g)
    text: |
      Sample means differ even when the populations behind them do not. **One-way analysis of
      variance** (ANOVA) tests the null hypothesis that several groups all have the same population
      mean. It compares two estimates of the variance of a single value, called **mean squares** (MS).

      - **MS within** measures the noise inside the groups. With groups of equal size, it is the mean
        of their variances.
      - **MS between** measures how far apart the group means are. With $n$ values in each group, it is
        $n$ times the variance of the group means. The $n$ is there because chance gives a mean only
        $1/n$ of a single value's variance.

      $$F = \frac{\text{MS between}}{\text{MS within}}$$

      If the null hypothesis is true, both measure the same noise, and $F$ tends to be near 1. Real
      differences raise only the top. So the p-value is the area *above* $F$, under an **F
      distribution**. For $k$ groups and $N$ values in all, that has $k - 1$ and $N - k$ degrees of
      freedom (df). The test assumes independent values, which are roughly normal with the same spread
      in every group.

      ## Worked example

      Three feeds are each given to five lambs, and the weight gains are recorded in kg.

      {{ table(each.group, each.mean, each.var, headers=["Feed", "Mean", "Variance"]) }}

      1. MS within is the mean of the three variances, {{ test.ms_within:.3f }}.
      2. The variance of the three means is {{ var(each.mean):.3f }}. Multiplying by 5 gives MS between,
         {{ test.ms_between:.2f }}.
      3. Their ratio is $F = {{ test.f:.2f }}$, with 3 − 1 = 2 and 15 − 3 = 12 df.
      4. In the scratchpad, `1 - f_cdf({{ test.f:.2f }}, 2, 12)` gives the p-value, {{ test.p:.3f }}.

      ## The usual mistake

      A significant $F$ is read as "all the means differ". It is evidence only that they are not all
      equal. One group may stand apart while the rest are alike, and $F$ does not say which.

      ## In Python

      ```python
      from scipy import stats

      a = [{{ y[:5] }}]
      b = [{{ y[5:10] }}]
      c = [{{ y[10:] }}]
      test = stats.f_oneway(a, b, c)
      print(test.statistic, test.pvalue)  # {{ test.f:.2f }} and {{ test.p:.3f }}
      ```

  - id: anova-table
    title: The ANOVA table
    needs: [one-way]
    seed: 1
    let:
      top: integers(11, 15)
      y: '[3, 5, 7, 6, 8, 10, top - 1, top, top + 1]'
      test: anova(y, repeat(["A", "B", "C"], 3))
    text: |
      Software lays an ANOVA out as a table, which works for groups of any sizes. It starts from **sums
      of squares** (SS). The **grand mean** is the mean of all $N$ values, from all $k$ groups.

      | Row | For every value, square and add | df |
      |---|---|---|
      | Between | its group's mean − the grand mean | $k - 1$ |
      | Within | the value − its group's mean | $N - k$ |
      | Total | the value − the grand mean | $N - 1$ |

      Between and Within add up to Total, both in SS and in df. Each mean square is its row's SS divided
      by its df, and $F$ is their ratio. Some programs call the Within row Error or Residuals.

      Two more numbers come from the table. The square root of MS within is the **pooled SD**, which
      estimates the spread inside any one group. SS between divided by SS total is $R^2$, the share of
      the sample's variation that lies between the groups.

      ## Worked example

      Three groups hold ({{ y[:3] }}), ({{ y[3:6] }}) and ({{ y[6:] }}). Their means are
      {{ test.means }}, and the grand mean is {{ mean(y):.3f }}.

      1. SS within is (4 + 0 + 4) + (4 + 0 + 4) + (1 + 0 + 1) = {{ test.ss_within }}, with 9 − 3 = 6 df.
      2. The group means' squared distances from the grand mean are {{ (test.means - mean(y))^2:.3f }}.
         Each counts once for each of its 3 values, so SS between is {{ test.ss_between:.2f }}, with 2 df.
      3. Dividing each SS by its df gives the mean squares, and then $F$.

      {{ show_anova(test) }}

      Here $R^2$ is {{ test.ss_between:.2f }} / {{ test.ss_total:.2f }} = {{ test.r2:.2f }}, and the pooled
      SD is $\sqrt{3} = {{ test.pooled_sd:.2f }}$.

      ## The usual mistake

      A tiny p-value is taken to mean that the groups are far apart. $F$ grows with the sample, so with
      enough data a trivial gap is significant. Judge the size from $R^2$, or from the means themselves.

      ## In Python

      ```python
      import pandas as pd
      from statsmodels.formula.api import ols
      from statsmodels.stats.anova import anova_lm

      y = [{{ y }}]
      data = pd.DataFrame({"y": y, "group": list("AAABBBCCC")})
      table = anova_lm(ols("y ~ group", data).fit())
      print(table.loc["group", "sum_sq"])  # {{ test.ss_between:.2f }}
      print(table.loc["Residual", "mean_sq"])  # {{ test.ms_within:.2f }}
      print(table.loc["group", "F"])  # {{ test.f:.2f }}
      ```

  - id: tukey
    title: 'Which groups differ: Tukey''s method'
    needs: [anova-table]
    seed: 2
    let:
      g: repeat(["A", "B", "C"], 5)
      y: round(normal(repeat([20, 23, 27], 5), 3))
      test: anova(y, g)
      pairs: tukey_hsd(y, g)
      q: tukey_quantile(0.95, 3, 12)
      margin: q * sqrt(test.ms_within / 5)
    text: |
      To learn which means differ, compare them in pairs. But $k$ groups make $k(k - 1)/2$ pairs, and each
      is a fresh chance of a false alarm. With five equal population means, ten t tests at the 5% level
      raise at least one false alarm more than a quarter of the time.

      **Tukey's method** holds the chance of *any* false alarm among the pairs to 5%. With $n$ values in
      each group, two means differ significantly if their gap is more than this **margin**:

      $$q \sqrt{\text{MS within} / n}$$

      The multiplier $q$ allows for picking out the highest and lowest of $k$ means, so it grows with
      $k$. In the scratchpad it is `tukey_quantile(0.95, k, df)`, with the df of the Within row.

      Each gap ± the margin is a confidence interval. In 95% of studies, *all* these intervals hold their
      true differences at once. A pair differs significantly when its interval leaves out 0.

      ## Worked example

      Groups A, B and C, of five values each, have the means {{ test.means }}. MS within is
      {{ test.ms_within:.3f }}, with 12 df.

      1. `tukey_quantile(0.95, 3, 12)` gives $q = {{ q:.3f }}$.
      2. The margin is ${{ q:.3f }} \times \sqrt{{{ test.ms_within:.3f }}/5} = {{ margin:.2f }}$.
      3. Compare each gap with it.

      {{ table(pairs.pairs, pairs.diff, pairs.ci[:, 0], pairs.ci[:, 1], where(abs(pairs.diff) > margin, "yes", "no"), headers=["Pair", "Gap", "Low", "High", "Significant"], decimals=2) }}

      ## The usual mistake

      "Not significantly different" is read as "equal". A can be too close to B to tell apart, and B too
      close to C, while A and C clearly differ. That is no contradiction. It means that the data are too
      few to place B.

      ## In Python

      ```python
      from scipy import stats

      a = [{{ y[:5] }}]
      b = [{{ y[5:10] }}]
      c = [{{ y[10:] }}]
      ends = stats.tukey_hsd(a, b, c).confidence_interval()
      # Row 2 and column 0 hold C minus A.
      print(ends.low[2, 0], ends.high[2, 0])  # {{ pairs.ci[1, 0]:.2f }} to {{ pairs.ci[1, 1]:.2f }}
      ```

  - id: two-factors
    title: Two factors and their interaction
    needs: [anova-table]
    seed: 1
    let:
      boost: integers(9, 13)
      cells: '[10, 12, 14, 14 + boost]'
      y: repeat(cells, 2) + [-1, 1, -1, 1, -1, 1, -1, 1]
      plots: frame(y=y, water=repeat(["dry", "wet"], 4), feed=["no", "no", "yes", "yes", "no", "no", "yes", "yes"])
      result: anova_table(linear_model("y ~ water * feed", plots))
    text: |
      A **factor** is a variable that sorts individuals into groups, and its values are its **levels**.
      With two factors, each combination of levels is a **cell**. In a **balanced** study, every cell
      holds the same number of values.

      A factor's **main effect** compares its levels, averaged over the other factor. There is an
      **interaction** when the effect of one factor depends on the level of the other. To see it, plot
      the cell means against one factor, with a line for each level of the other. Parallel lines mean no
      interaction.

      A **two-way ANOVA** has a row for each main effect, and one for the interaction. With $a$ and $b$
      levels, the main effects have $a - 1$ and $b - 1$ df, and the interaction has $(a - 1)(b - 1)$. The
      Residuals row measures the noise within cells, with $N - ab$ df. Each $F$ is its row's mean square
      divided by that of the Residuals row.

      ## Worked example

      Eight plots of beans are dry or wet, and fed or not, with two plots in each cell. These are the
      mean yields.

      {{ table(["dry", "wet"], cells[[0, 2]], cells[[1, 3]], headers=["Water", "Not fed", "Fed"]) }}

      1. On dry plots, feeding adds 12 − 10 = 2.
      2. On wet plots, it adds {{ cells[3] }} − 14 = {{ boost }}.
      3. The main effect of feeding is the mean of these, {{ (2 + boost) / 2 }}.
      4. The interaction is their difference, {{ boost }} − 2 = {{ boost - 2 }}. Its row in the table is
         `water:feed`, which tests whether noise could explain so large a difference.

      {{ show_anova(result) }}

      ## The usual mistake

      A main effect is quoted in spite of a strong interaction. Feeding adds {{ (2 + boost) / 2 }} on
      neither kind of plot. Opposite effects can even average to 0, so that a factor which matters has no
      main effect. Read the interaction first, and if it is there, report the effect at each level.

      ## In Python

      ```python
      import pandas as pd
      from statsmodels.formula.api import ols
      from statsmodels.stats.anova import anova_lm

      plots = pd.DataFrame({
          "y": [{{ y }}],
          "water": ["dry"] * 4 + ["wet"] * 4,
          "feed": ["no", "no", "yes", "yes"] * 2,
      })
      table = anova_lm(ols("y ~ water * feed", plots).fit())
      print(table.loc["water:feed", "F"])  # {{ result.f[2]:.2f }}
      print(table.loc["water:feed", "PR(>F)"])  # {{ result.p[2]:.4f }}
      ```

  - id: prediction
    title: Predicting one new value
    needs: [anova-table, counts/paired-t]
    seed: 1
    let:
      y: round(normal(repeat([60, 66, 70], 6), 4))
      g: repeat(["A", "B", "C"], 6)
      test: anova(y, g)
      s: test.pooled_sd
      centre: test.means[0]
      t: t_quantile(0.975, 15)
      for_mean: t * s / sqrt(6)
      for_one: t * s * sqrt(1 + 1 / 6)
    text: |
      A confidence interval says where a group's *mean* is. A **prediction interval** says where *one
      new value* from that group will fall. It must allow for two errors: the sample mean misses the true
      mean, and the new value misses the true mean too. They are independent, so their variances add.

      For a group of $n$ values with SD $s$, each interval is the group's mean ± a margin.

      | Interval | Margin |
      |---|---|
      | confidence, for the mean | $t \times s\sqrt{1/n}$ |
      | prediction, for one value | $t \times s\sqrt{1 + 1/n}$ |

      For 95%, $t$ is `t_quantile(0.975, df)`. A lone sample has $n - 1$ df. After an ANOVA, use the
      pooled SD for $s$, with the df of the Within row.

      More data shrink the confidence interval towards a point. The prediction interval only settles
      down to the mean ± 1.96 SDs, since individuals still vary. It also relies on single values being
      normal, however large the sample is.

      ## Worked example

      Six eggs are weighed from each of three breeds. Breed A has a mean of {{ centre:.2f }} g. The pooled
      SD is {{ s:.3f }} g, with 15 df.

      1. The multiplier is $t = {{ t:.3f }}$.
      2. For A's mean, the margin is ${{ t:.3f }} \times {{ s:.3f }} \times \sqrt{1/6} = {{ for_mean:.1f }}$ g.
      3. For A's next egg, it is ${{ t:.3f }} \times {{ s:.3f }} \times \sqrt{7/6} = {{ for_one:.1f }}$ g.
      4. So expect that egg to weigh from {{ centre - for_one:.1f }} to {{ centre + for_one:.1f }} g.

      ## The usual mistake

      A confidence interval is offered as the range for an individual. It is far too narrow for that,
      and in a large study most individuals fall outside it.

      ## In Python

      ```python
      import pandas as pd
      from statsmodels.formula.api import ols

      grams = [{{ y[:6] }},
               {{ y[6:12] }},
               {{ y[12:] }}]
      breed = ["A"] * 6 + ["B"] * 6 + ["C"] * 6
      eggs = pd.DataFrame({"grams": grams, "breed": breed})
      fit = ols("grams ~ breed", eggs).fit()
      new = fit.get_prediction(pd.DataFrame({"breed": ["A"]}))
      low, high = new.conf_int(obs=True)[0]
      print(low, high)  # {{ centre - for_one:.2f }} to {{ centre + for_one:.2f }}
      ```

  - id: assumptions
    title: Checking the assumptions
    needs: [anova-table, distributions/choosing-a-model, counts/ranks]
    seed: 1
    let:
      a: '[8, 9, 10, 11, 13]'
      b: '[15, 18, 20, 23, 25]'
      c: '[31, 35, 40, 46, integers(50, 55)]'
      spreads: '[sd(a), sd(b), sd(c)]'
      logged: '[sd(log(a)), sd(log(b)), sd(log(c))]'
    text: |
      ANOVA makes three assumptions. A **residual** is a value minus its own group's mean.

      1. **The values are independent.** This matters most, and you judge it from how the study was run.
         Twenty fish from one tank share its water, so they are not twenty independent trials of that
         water. Use each tank's mean as one value.
      2. **The groups have equal spread.** A rough rule is that the largest SD should be at most twice the
         smallest. Unequal spread does most harm when the sizes are unequal too. If the small groups are
         the noisy ones, MS within is too low for them, and there are too many false alarms. If the large
         groups are the noisy ones, there are too few, and real differences are missed. **Welch's ANOVA**
         does not need equal spread.
      3. **The residuals are roughly normal.** Look at their Q-Q plot. Mild skew matters little in large
         groups. For small groups with outliers, use the **Kruskal–Wallis test**, which is the rank test
         for several groups.

      When positive values have an SD that grows in proportion to the mean, try their **logarithms**.
      These turn equal ratios into equal gaps: 10 to 20 becomes the same step as 20 to 40. The test then
      compares typical ratios, rather than differences of means.

      ## Worked example

      Three groups of weed counts are ({{ a }}), ({{ b }}) and ({{ c }}).

      1. Their means are {{ [mean(a), mean(b), mean(c)] }}, and their SDs are {{ spreads:.2f }}.
      2. The largest SD is {{ max(spreads) / min(spreads):.1f }} times the smallest, which breaks the rule.
      3. The SD roughly doubles when the mean does, so take `log` of each value.
      4. The SDs become {{ logged:.3f }}, which are close enough for an ANOVA.

      ## The usual mistake

      Normality is checked on all the values thrown together. Groups with different means can make several
      humps, even when each is perfectly normal. Check the residuals.

      ## In Python

      ```python
      import numpy as np

      weeds = np.array([[{{ a }}],
                        [{{ b }}],
                        [{{ c }}]])
      spreads = weeds.std(axis=1, ddof=1)
      print(spreads.max() / spreads.min())  # {{ max(spreads) / min(spreads):.2f }}
      spreads = np.log(weeds).std(axis=1, ddof=1)
      print(spreads.max() / spreads.min())  # {{ max(logged) / min(logged):.2f }}
      ```

questions:
  - id: f-from-summaries
    type: parts
    tags: [anova]
    lesson: one-way
    let:
      n: integers(5, 13)
      means: sample(arange(30, 39), 3)
      sds: integers(4, 8, 3)
      ms_within: mean(sds^2)
      ms_between: n * var(means)
    data: [means, sds]
    prompt: |
      Three teaching methods were each used with {{ n }} pupils, who then sat the same test.

      {{ table(["A", "B", "C"], means, sds, headers=["Method", "Mean", "SD"]) }}
    parts:
      - id: within
        type: numeric
        prompt: What is MS within?
        answer: ms_within
        decimals: 2
        mistakes:
          - name: SDs for variances
            answer: mean(sds)
            why: That is the mean of the SDs. Square each one first.
      - id: f
        type: numeric
        prompt: What is F?
        answer: ms_between / ms_within
        follow: ms_between / within
        kind: statistic
        mistakes:
          - name: the group size left out
            answer: var(means) / ms_within
            why: MS between is the variance of the means times the size of a group, {{ n }}.
          - name: k for k − 1
            answer: 2 / 3 * ms_between / ms_within
            why: The variance of three means divides by 2, not by 3.
    hints:
      - MS within is the mean of the variances. MS between is the group size times the variance of the means.
    solution: |
      The variances are {{ sds^2 }}, so MS within is their mean, {{ ms_within:.2f }}. The variance of the
      three means is {{ var(means):.3f }}, so MS between is {{ n }} times that, or {{ ms_between:.2f }}.
      The ratio is $F = {{ ms_between / ms_within:.2f }}$.

  - id: p-from-f
    type: parts
    tags: [anova]
    lesson: one-way
    let:
      k: integers(3, 7)
      n: integers(5, 12)
      f: round(uniform(1.2, 4.8), 2)
      df: k * n - k
      tail: 1 - f_cdf(f, k - 1, df)
    require: [tail > 0.004, abs(tail - 0.05) > 0.01]
    prompt: |
      A lab tests {{ k }} brands of battery, with {{ n }} batteries of each. A one-way ANOVA of their lives
      gives F = {{ f:.2f }}.
    parts:
      - id: p
        type: numeric
        prompt: What is the p-value?
        answer: tail
        decimals: 3
        mistakes:
          - name: the area below
            answer: 1 - tail
            why: That is the area below F. The p-value is the area above.
          - name: two tails for one
            answer: 2 * tail
            why: Differences in any direction make F larger, so only the upper tail counts.
          - name: the df swapped
            answer: 1 - f_cdf(f, df, k - 1)
            why: The df between the groups come first.
      - id: verdict
        type: choice
        prompt: What do you conclude at the 5% level?
        shuffle: false
        choices:
          - text: There is evidence that the population means are not all equal
            correct: tail < 0.05
            follow: p < 0.05
            why: This follows from a p-value below 0.05. It does not say which means differ.
          - text: There is too little evidence that the population means are not all equal
            correct: tail >= 0.05
            follow: p >= 0.05
            why: This follows from a p-value of 0.05 or more. It does not show that the means are equal.
    hints:
      - The df are $k - 1$ and $N - k$, and `f_cdf(f, df1, df2)` is the area below F.
    solution: |
      There are {{ k }} − 1 = {{ k - 1 }} and {{ k * n }} − {{ k }} = {{ df }} df.
      `1 - f_cdf({{ f:.2f }}, {{ k - 1 }}, {{ df }})` gives {{ tail:.3f }}, which is
      {{ "below" if tail < 0.05 else "above" }} 0.05.

  - id: what-moves-f
    type: choice
    tags: [anova]
    lesson: one-way
    prompt: 'Three groups of equal size have different sample means. {{ change }} What happens to F?'
    shuffle: false
    choices:
      - text: It gets smaller
        correct: direction < 0
        why: F falls when MS within grows relative to MS between.
      - text: It is unchanged
        correct: direction == 0
        why: F stays put when both mean squares are unchanged, or are multiplied by the same number.
      - text: It gets larger
        correct: direction > 0
        why: F rises when MS between grows relative to MS within.
    cases:
      - let: {direction: -1, change: '"A second study has the same sizes and means, but twice the SD in each group."'}
        solution: MS within is four times as large and MS between is the same, so F falls to a quarter.
      - let: {direction: 0, change: '"Every value is converted from metres to centimetres."'}
        solution: Both mean squares are multiplied by 10,000, which cancels in their ratio.
      - let: {direction: 1, change: '"A second study has the same means and SDs, but twice as many values in each group."'}
        solution: MS between doubles and MS within is the same. The same gaps are harder to put down to chance.
      - let: {direction: 0, change: '"You add 10 to every value in all three groups."'}
        solution: No distance between any two values changes, so neither mean square does.
      - let: {direction: 1, change: '"You add 10 to every value in the group with the highest mean."'}
        solution: The means move further apart, and the spread inside each group is as before.
      - let: {direction: -1, change: '"You shift each group as a whole, halfway towards the mean of all the values."'}
        solution: The gaps between the means halve, so MS between falls to a quarter. MS within is the same.

  - id: what-f-says
    type: open
    tags: [anova]
    lesson: one-way
    cases:
      - prompt: |
          An ANOVA of five diets gives p = 0.003. The report says, "Each diet therefore has a different
          mean effect from every other." What has the test shown, and what else is needed?
        answer: |
          It gives strong evidence that the five population means are not all equal. That could be so with
          four alike and one apart. To say which differ, compare the pairs, by a method that allows for
          how many there are.
        points:
          - The evidence is only that at least one mean differs
          - Saying which differ takes further comparisons
      - prompt: |
          A friend asks, "We want to compare means, so why does the test compare variances?" Explain what
          the top and the bottom of F measure, and why a large F is evidence about the means.
        answer: |
          The top measures how spread out the group means are. The bottom measures the noise within groups,
          which shows how far chance alone should spread those means. With equal population means, F tends
          to be near 1. A much larger F says that the means are further apart than noise explains.
        points:
          - The top measures the spread of the group means
          - The bottom measures the noise within groups
          - Real differences between the means raise only the top

  - id: fill-the-table
    type: parts
    tags: [anova]
    lesson: anova-table
    let:
      k: integers(3, 6)
      total: integers(20, 45)
      ss_between: integers(60, 400)
      ss_within: integers(400, 900)
      df: total - k
      ms_between: ss_between / (k - 1)
      ms_within: ss_within / df
    prompt: |
      A one-way ANOVA compares {{ k }} groups, with {{ total }} values in all. SS between is
      {{ ss_between }}, and SS total is {{ ss_between + ss_within }}. Work out the rest of its table.
    parts:
      - id: freedom
        type: numeric
        prompt: How many df has the Within row?
        answer: df
        kind: count
        mistakes:
          - name: total df for within
            answer: total - 1
            why: That is the df of the Total row. Each group's mean uses up one.
      - id: within
        type: numeric
        prompt: What is MS within?
        answer: ms_within
        follow: ss_within / freedom
        decimals: 2
        mistakes:
          - name: total SS for within
            answer: (ss_between + ss_within) / df
            why: Subtract SS between from SS total first.
      - id: f
        type: numeric
        prompt: What is F?
        answer: ms_between / ms_within
        follow: ms_between / within
        kind: statistic
        mistakes:
          - name: SS for MS
            answer: ss_between / ss_within
            why: That is the ratio of the sums of squares. Divide each by its df first.
    hints:
      - Between and Within add up to Total. Each MS is its SS divided by its df.
    solution: |
      Within has {{ total }} − {{ k }} = {{ df }} df, and its SS is {{ ss_between + ss_within }} −
      {{ ss_between }} = {{ ss_within }}. So MS within is {{ ss_within }} / {{ df }} = {{ ms_within:.2f }}.
      MS between is {{ ss_between }} / {{ k - 1 }} = {{ ms_between:.2f }}, and the ratio is
      $F = {{ ms_between / ms_within:.2f }}$.

  - id: read-the-table
    type: parts
    tags: [anova]
    lesson: anova-table
    let:
      k: integers(3, 7)
      n: integers(6, 14)
      y: round(normal(repeat(normal(50, 4, k), n), 7), 1)
      test: anova(y, repeat(arange(k), n))
    require: [0.08 < test.r2 < 0.45]
    prompt: |
      This table compares the heights, in cm, of several varieties of barley.

      {{ show_anova(test, omit="p") }}
    parts:
      - id: varieties
        type: numeric
        prompt: How many varieties were there?
        answer: k
        kind: count
        mistakes:
          - name: df for groups
            answer: k - 1
            why: The df between are one fewer than the number of groups.
      - id: share
        type: numeric
        prompt: What is $R^2$, as a proportion?
        answer: test.ss_between / test.ss_total
        decimals: 2
        mistakes:
          - name: within for total
            answer: test.ss_between / test.ss_within
            why: Divide by SS total, not by SS within.
      - id: pooled
        type: numeric
        prompt: What is the pooled SD?
        answer: sqrt(test.ms_within)
        decimals: 2
        mistakes:
          - name: variance for SD
            answer: test.ms_within
            why: That is the pooled variance. Take its square root.
    hints:
      - Use the df of Between, then the column of SS, and then the MS of Within.
    solution: |
      Between has {{ k - 1 }} df, so there were {{ k }} varieties. $R^2$ is {{ test.ss_between:.1f }} /
      {{ test.ss_total:.1f }} = {{ test.r2:.2f }}. The pooled SD is
      $\sqrt{{{ test.ms_within:.2f }}} = {{ test.pooled_sd:.2f }}$ cm, which is how much plants of one
      variety differ.

  - id: sums-of-squares
    type: parts
    tags: [anova]
    lesson: anova-table
    let:
      centres: sample(arange(8, 20), 3)
      a: centres[0] + integers(1, 4) * [-1, 1]
      b: centres[1] + integers(1, 4) * [-1, 0, 1]
      c: centres[2] + integers(1, 3) * [-2, 0, 1, 1]
      y: concat(a, b, c)
      test: anova(y, repeat(["A", "B", "C"], [2, 3, 4]))
      squares: (centres - mean(y))^2
    data: [a, b, c]
    prompt: Group A holds ({{ a }}), group B holds ({{ b }}) and group C holds ({{ c }}).
    parts:
      - id: within
        type: numeric
        prompt: What is SS within?
        answer: test.ss_within
        decimals: 1
      - id: between
        type: numeric
        prompt: What is SS between?
        answer: test.ss_between
        decimals: 1
        mistakes:
          - name: the sizes left out
            answer: sum(squares)
            why: Count each group's squared distance once for every value in that group.
    hints:
      - Find the three group means, and the grand mean of all nine values.
    solution: |
      The group means are {{ centres }}. The squared distances of the values from their own group's mean
      are {{ (y - repeat(centres, [2, 3, 4]))^2 }}, so SS within is {{ test.ss_within }}.

      The grand mean is {{ sum(y) }} / 9 = {{ mean(y):.3f }}. Weighting each group's squared distance from
      it by the group's size, SS between is 2 × {{ squares[0]:.3f }} + 3 × {{ squares[1]:.3f }} + 4 ×
      {{ squares[2]:.3f }} = {{ test.ss_between:.1f }}.

  - id: tukey-margin
    type: parts
    tags: [tukey]
    lesson: tukey
    let:
      n: integers(5, 12)
      ms: round(uniform(10, 40), 1)
      means: sort(round(uniform(40, 54, 4), 1))
      df: 4 * n - 4
      q: round(tukey_quantile(0.95, 4, df), 2)
      reach: q * sqrt(ms / n)
      gaps: means[[1, 2, 3, 2, 3, 3]] - means[[0, 0, 0, 1, 1, 2]]
    require: [min(abs(gaps - reach)) > 0.15, max(gaps) > reach]
    data: [means]
    prompt: |
      Four glues were each tested on {{ n }} joints. Their mean strengths are {{ means:.1f }}, and MS within
      is {{ ms:.1f }}. Tukey's multiplier at the 5% level is q = {{ q:.2f }}.
    parts:
      - id: margin
        type: numeric
        prompt: What margin must a gap between two means exceed?
        answer: reach
        decimals: 2
        mistakes:
          - name: all the values for one group
            answer: reach / 2
            why: Divide MS within by the size of one group, not by the number of values in all.
          - name: an extra root of 2
            answer: reach * sqrt(2)
            why: The multiplier q already allows for there being two means in a gap.
      - id: pairs
        type: numeric
        prompt: How many of the six pairs differ significantly?
        answer: sum(gaps > reach)
        follow: sum(gaps > margin)
        kind: count
    hints:
      - The margin is $q\sqrt{\text{MS within}/n}$. Compare all six gaps with it, and not only the neighbours.
    solution: |
      The margin is ${{ q:.2f }} \times \sqrt{{{ ms:.1f }}/{{ n }}} = {{ reach:.2f }}$. The six gaps are
      {{ gaps:.1f }}, and the margin is exceeded by {{ sum(gaps > reach) }} of them.

  - id: read-tukey
    type: choice
    tags: [tukey]
    lesson: tukey
    let:
      margin: round(uniform(3, 7), 1)
      pattern: pick([[0, 0.7, 1.4], [0, 0.4, 1.9], [0, 1.4, 2.9]], weights=[3, 3, 1])
      means: round(shuffle(pattern) * margin + uniform(-0.1, 0.1, 3) * margin, 1)
      gaps: means[[1, 2, 2]] - means[[0, 0, 1]]
    prompt: |
      These are Tukey's 95% intervals for the differences between three groups' means. Pick every pair that
      differs significantly.

      {{ table(["B − A", "C − A", "C − B"], gaps - margin, gaps + margin, headers=["Pair", "Low", "High"], decimals=1) }}
    many: true
    shuffle: false
    choices:
      - {text: A and B, correct: 'abs(gaps[0]) > margin', why: This pair differs if the interval for B − A leaves out 0.}
      - {text: A and C, correct: 'abs(gaps[1]) > margin', why: This pair differs if the interval for C − A leaves out 0.}
      - {text: B and C, correct: 'abs(gaps[2]) > margin', why: This pair differs if the interval for C − B leaves out 0.}
    hints:
      - Look for the intervals whose two ends have the same sign.
    solution: |
      An interval that lies wholly above 0, or wholly below it, is evidence of a difference. One that holds
      0 leaves the order of that pair open, and does not show that the two are equal.

  - id: why-not-many-tests
    type: open
    tags: [tukey]
    lesson: tukey
    cases:
      - prompt: |
          A student grows plants under eight colours of light. She picks the colours with the highest and
          the lowest mean, runs an ordinary t test on those two, and gets p = 0.03. Why is that weak
          evidence, and what should she do?
        answer: |
          Picking the extremes after looking amounts to trying all 28 pairs and reporting the best. Even if
          colour does nothing, that gives p below 0.05 far more often than one time in twenty. Tukey's
          method allows for it, by holding the chance of any false alarm to 5%.
        points:
          - Choosing the extremes is in effect making many comparisons
          - The chance of a false alarm is then far above 5%
          - Tukey's method allows for all the pairs
      - prompt: |
          Tukey's method finds that paint C lasts significantly longer than paint A. Paint B differs
          significantly from neither. A reader objects: "If A equals B and B equals C, then A must equal C."
          What is wrong with that, and what can be said about B?
        answer: |
          A gap that is not significant has not been shown to be 0. B's sample mean lies between the others,
          within the margin of each, while the whole gap from A to C exceeds it. B could be like A, like C,
          or in between, and it takes more data to tell.
        points:
          - Not significant does not mean equal
          - Two gaps under the margin can add up to one over it
          - The place of B is still uncertain

  - id: effects-from-cells
    type: parts
    tags: [interaction]
    lesson: two-factors
    let:
      base: integers(40, 70, 2)
      gains: sample(arange(-6, 16), 2)
    require:
      - abs(gains[0] - gains[1]) > 2
      - sum(gains) != 0
    prompt: |
      A balanced study gives these mean scores on a memory test.

      {{ table(["Rested", "Tired"], base, base + gains, headers=["State", "Water", "Coffee"]) }}
    parts:
      - id: main
        type: numeric
        prompt: What is the main effect of the drink, as coffee minus water?
        answer: mean(gains)
        decimals: 1
        mistakes:
          - name: the sum for the mean
            answer: sum(gains)
            why: That adds the two effects. The main effect is their mean.
      - id: interaction
        type: numeric
        prompt: What is the interaction, as coffee's effect when tired minus its effect when rested?
        answer: gains[1] - gains[0]
        kind: count
        mistakes:
          - name: the coffee cells only
            answer: base[1] + gains[1] - base[0] - gains[0]
            why: That compares tired with rested people on coffee. Subtract each state's score on water first.
    hints:
      - Find coffee minus water for rested people, and again for tired people.
    solution: |
      Coffee changes the mean by {{ gains[0] }} for rested people, and by {{ gains[1] }} for tired people.
      The main effect is the mean of these, {{ mean(gains):.1f }}. The interaction is the second minus the
      first, {{ gains[1] - gains[0] }}.

  - id: read-the-lines
    type: choice
    tags: [interaction, plots]
    lesson: two-factors
    let:
      centre: integers(40, 70)
      step: pick([-1, 1]) * integers(8, 14)
      apart: pick([-1, 1]) * integers(20, 27)
      young: centre + step * slopes[0] * [-0.5, 0.5]
      old: centre + apart + step * slopes[1] * [-0.5, 0.5]
    prompt: |
      The plot shows the cell means of a balanced study of two doses and two ages. The study is so large that
      noise can be ignored. What does it show about the dose?

      {{ line([1, 2], young, label="young") + line([1, 2], old, label="old", x_label="dose", y_label="mean response") }}
    shuffle: false
    choices:
      - text: A main effect of dose, and an interaction with age
        correct: sum(slopes) != 0 and slopes[0] != slopes[1]
        why: In this pattern the slopes differ, and their mean is not 0.
      - text: A main effect of dose, and no interaction with age
        correct: sum(slopes) != 0 and slopes[0] == slopes[1]
        why: In this pattern the lines slope, and are parallel.
      - text: No main effect of dose, and an interaction with age
        correct: sum(slopes) == 0 and slopes[0] != slopes[1]
        why: In this pattern one line rises as much as the other falls.
      - text: No main effect of dose, and no interaction with age
        correct: sum(slopes) == 0 and slopes[0] == slopes[1]
        why: In this pattern both lines are level. A gap between them is an effect of age.
    hints:
      - Ask whether the lines are parallel, and then whether their average is level.
    solution: |
      From dose 1 to dose 2, the mean changes by {{ young[1] - young[0] }} for the young, and by
      {{ old[1] - old[0] }} for the old. The main effect is the mean of these changes, and there is an
      interaction if they differ.
    cases:
      - let: {slopes: '[1, 1]'}
      - let: {slopes: '[1, -1]'}
      - let: {slopes: '[0, 2]'}
      - let: {slopes: '[0, 0]'}

  - id: test-the-interaction
    type: parts
    tags: [interaction, anova]
    lesson: two-factors
    let:
      a: integers(2, 5)
      b: integers(3, 5)
      n: integers(3, 7)
      df1: (a - 1) * (b - 1)
      df2: a * b * (n - 1)
      ss: round(uniform(8, 50) * df1)
      residual: round(uniform(8, 14) * df2)
      ratio: ss / df1 / (residual / df2)
    prompt: |
      A baker tries {{ a }} flours at {{ b }} temperatures, with {{ n }} separately baked loaves for each
      combination. In the two-way ANOVA of their heights, the interaction has an SS of {{ ss }}, and the
      residuals have an SS of {{ residual }}.
    parts:
      - id: freedom
        type: numeric
        prompt: How many df has the interaction?
        answer: df1
        kind: count
        mistakes:
          - name: cells minus one
            answer: a * b - 1
            why: That includes the df of the two main effects.
      - id: f
        type: numeric
        prompt: What is F for the interaction?
        answer: ratio
        follow: ss / freedom / (residual / df2)
        kind: statistic
        mistakes:
          - name: SS for MS
            answer: ss / residual
            why: Divide each SS by its df first.
    hints:
      - The residual df are the number of loaves minus the number of cells.
    solution: |
      The interaction has {{ a - 1 }} × {{ b - 1 }} = {{ df1 }} df, so its MS is {{ ss / df1:.2f }}. There are
      {{ a * b * n }} loaves in {{ a * b }} cells, which leaves {{ df2 }} residual df and an MS of
      {{ residual / df2:.2f }}. The ratio is $F = {{ ratio:.2f }}$.

  - id: report-two-factors
    type: open
    tags: [interaction]
    lesson: two-factors
    cases:
      - prompt: |
          A balanced study tries music on beginners and on experts. The main effect of music has p = 0.8,
          and its interaction with skill has p = 0.0002. The summary says, "Music makes no difference."
          What is wrong, and what should be reported?
        answer: |
          The interaction is strong evidence that music's effect depends on skill, so it cannot be 0 for both
          groups. The main effect is only an average, in which a gain for one group may cancel a loss for the
          other. Report music's effect for beginners and for experts separately.
        points:
          - The effect of music depends on skill
          - Opposite effects can cancel in the main effect
          - Report the effect at each level of skill
      - prompt: |
          In a large balanced study, a tutor adds about 5 marks with or without an app, and the app adds about
          3 with or without a tutor. Pupils with both do best, so the summary says, "Tutor and app interact."
          Do they? What would an interaction look like?
        answer: |
          No. Each has the same effect whatever the other does, so the two main effects simply add up to 8
          marks, and the lines are parallel. With an interaction, having both would gain clearly more or
          less than 8.
        points:
          - There is no sign of an interaction, since each effect is the same at both levels of the other
          - An interaction means that the joint gain differs from the sum of the two separate gains

  - id: predict-one
    type: parts
    tags: [prediction-intervals]
    lesson: prediction
    let:
      k: integers(3, 5)
      n: integers(4, 8)
      centre: round(uniform(80, 140), 1)
      s: round(uniform(4, 12), 1)
      df: k * n - k
      t: t_quantile(0.975, df)
      for_mean: t * s / sqrt(n)
      for_one: t * s * sqrt(1 + 1 / n)
    prompt: |
      An ANOVA compares {{ k }} makes of rope, with {{ n }} ropes of each. Breaking loads are normal, and the
      pooled SD is {{ s:.1f }} kg. The first make has a mean of {{ centre:.1f }} kg.
    parts:
      - id: average
        type: numeric
        prompt: Using the pooled SD, give a 95% confidence interval for the first make's mean.
        answer: centre + for_mean * [-1, 1]
        mistakes:
          - name: z for t
            answer: centre + 1.96 * s / sqrt(n) * [-1, 1]
            why: The SD is an estimate, so use t with {{ df }} df in place of 1.96.
          - name: one group's df
            answer: centre + t_quantile(0.975, n - 1) * s / sqrt(n) * [-1, 1]
            why: The pooled SD comes from all the groups, so it has {{ df }} df.
      - id: single
        type: numeric
        prompt: Give a 95% prediction interval for one new rope of that make.
        answer: centre + for_one * [-1, 1]
        mistakes:
          - name: confidence for prediction
            answer: centre + for_mean * [-1, 1]
            why: That interval is for the mean. One rope also varies around the mean.
          - name: the mean's error left out
            answer: centre + t * s * [-1, 1]
            why: That treats the mean as known. Multiply by $\sqrt{1 + 1/n}$.
    hints:
      - The pooled SD has $N - k$ df. The margins are $t\,s\sqrt{1/n}$ and $t\,s\sqrt{1 + 1/n}$.
    solution: |
      With {{ k * n }} − {{ k }} = {{ df }} df, $t = {{ t:.4f }}$. The margin for the mean is
      ${{ t:.4f }} \times {{ s:.1f }} \times \sqrt{1/{{ n }}} = {{ for_mean:.2f }}$, which gives
      {{ centre - for_mean:.2f }} to {{ centre + for_mean:.2f }} kg. The margin for one rope is
      ${{ t:.4f }} \times {{ s:.1f }} \times \sqrt{1 + 1/{{ n }}} = {{ for_one:.2f }}$, which gives
      {{ centre - for_one:.2f }} to {{ centre + for_one:.2f }} kg.

  - id: which-interval
    type: choice
    tags: [prediction-intervals]
    lesson: prediction
    prompt: '{{ story }} Which interval is needed, and what does a far larger sample do to its width?'
    shuffle: false
    choices:
      - text: A confidence interval, whose width shrinks towards 0
        correct: not single
        why: This is the interval for a population's mean, which enough data can pin down.
      - text: A confidence interval, whose width levels off above 0
        why: A confidence interval's margin is in proportion to $1/\sqrt{n}$, so it keeps shrinking.
      - text: A prediction interval, whose width shrinks towards 0
        why: Individuals vary however much data you have, so a prediction interval cannot shrink to a point.
      - text: A prediction interval, whose width levels off above 0
        correct: single
        why: This is the interval for one new value, which keeps its own spread.
    cases:
      - let: {single: true, story: '"From a sample of past journeys, you want a range for how long tomorrow''s will take."'}
      - let: {single: false, story: '"From a sample of past journeys, a firm wants a range for its long-run fuel use per journey."'}
      - let: {single: true, story: '"From a sample of healthy lambs, a vet wants a range for the weight of the next healthy lamb that she sees."'}
      - let: {single: false, story: '"From a sample of jars, an inspector wants a range for the average fill of all the jars that a machine makes."'}

  - id: which-assumption
    type: choice
    tags: [assumptions]
    lesson: assumptions
    prompt: '{{ story }} What is the main trouble with an ordinary one-way ANOVA of these values?'
    choices:
      - text: The values are not independent
        correct: fault == "linked"
        why: This is the trouble when several values come from one treated unit.
      - text: The spreads are too unequal
        correct: fault == "spread"
        why: This is the trouble when one SD is several times another, above all with unequal sizes.
      - text: The residuals are far from normal
        correct: fault == "shape"
        why: This is the trouble when small groups have wild values or strong skew.
      - text: Nothing here is a serious trouble
        correct: fault == "none"
        why: ANOVA needs only independent values, similar spreads and roughly normal residuals.
    cases:
      - let: {fault: '"linked"', story: '"Each of three heaters warms one greenhouse, and 30 plants are measured in each. The SDs are 4, 5 and 5, and the residuals look normal."'}
        solution: Each heater was tried once. Anything else that is special about its greenhouse affects all 30 plants.
      - let: {fault: '"none"', story: '"Ninety people are split at random among three drugs. The SDs are 4, 5 and 5. A histogram of all 90 values has three humps, but each group alone is a bell."'}
        solution: The humps come from different means. It is the residuals that should be normal, and they are.
      - let: {fault: '"spread"', story: '"Random samples of 8, 40 and 45 adults come from three towns. Each looks normal, and their SDs are 15, 4 and 5."'}
        solution: The smallest group is much the noisiest, which gives too many false alarms. Use Welch's ANOVA.
      - let: {fault: '"shape"', story: '"Fifteen people are split at random among three puzzles. The SDs are 40, 45 and 50. In each group, four times are close together and one is ten times as long."'}
        solution: One value dominates each small group. The Kruskal–Wallis test resists that.
      - let: {fault: '"none"', story: '"Random samples of 50, 65 and 80 adults come from three towns. Their SDs are 9, 11 and 10, and the residuals are slightly skewed."'}
        solution: Unequal sizes are no fault when the spreads are alike, and slight skew matters little in groups so large.
      - let: {fault: '"linked"', story: '"Each of three diets is given to two dogs. Every dog is weighed on 20 days, which makes 120 values. The SDs are alike, and the residuals look normal."'}
        solution: There are only six dogs. Weighing one again says little more about its diet.

  - id: pooled-when-unequal
    type: choice
    tags: [assumptions]
    lesson: assumptions
    let:
      sizes: '[integers(6, 10), integers(36, 45), integers(46, 55)]'
      sds: round(pattern * uniform(2, 5) * uniform(0.96, 1.04, 3), 1)
      order: shuffle([0, 1, 2])
    prompt: |
      Three normal populations have equal means, and these SDs. You take independent random samples of these
      sizes, and run an ordinary ANOVA at the 5% level. How often does it raise a false alarm?

      {{ table(["A", "B", "C"], sizes[order], sds[order], headers=["Group", "Size", "SD"]) }}
    shuffle: false
    choices:
      - text: Well under 5% of the time
        correct: pattern[0] < pattern[1]
        why: This happens when the large groups are the noisy ones, so that MS within overstates the small group's noise.
      - text: Close to 5% of the time
        correct: pattern[0] == pattern[1]
        why: This happens when the spreads are alike, whatever the sizes.
      - text: Well over 5% of the time
        correct: pattern[0] > pattern[1]
        why: This happens when the small group is the noisy one, so that MS within understates its noise.
    hints:
      - MS within is set mostly by the large groups. Does it describe the small one?
    solution: |
      MS within comes mostly from the two large groups, whose SDs are {{ sds[1]:.1f }} and {{ sds[2]:.1f }}.
      The test applies that spread to the group of {{ sizes[0] }} as well, whose SD is {{ sds[0]:.1f }}.
    cases:
      - let: {pattern: '[4, 1, 1]'}
      - let: {pattern: '[2, 2, 2]'}
      - let: {pattern: '[1, 4, 4]'}

  - id: compare-the-spreads
    type: parts
    tags: [assumptions]
    lesson: assumptions
    let:
      variances: shuffle(round(uniform(4, 12) * [1, uniform(1, ratio), ratio]^2))
      found: sqrt(max(variances) / min(variances))
    prompt: Three groups of 20 values have the variances {{ variances }}.
    data: [variances]
    parts:
      - id: times
        type: numeric
        prompt: How many times the smallest SD is the largest SD?
        answer: found
        decimals: 2
        mistakes:
          - name: variances for SDs
            answer: found^2
            why: That is the ratio of the variances. Take its square root.
      - id: verdict
        type: choice
        prompt: Are the spreads close enough for an ordinary ANOVA, by the usual rough rule?
        shuffle: false
        choices:
          - {text: They pass the rule, correct: found <= 2, follow: times <= 2, why: Spreads pass when the largest SD is at most twice the smallest.}
          - {text: They fail the rule, correct: found > 2, follow: times > 2, why: Spreads fail when the largest SD is more than twice the smallest.}
    hints:
      - An SD is the square root of a variance.
    solution: |
      The ratio of the SDs is $\sqrt{{{ max(variances) }}/{{ min(variances) }}} = {{ found:.2f }}$, which is
      {{ "within the limit of 2" if found <= 2 else "over the limit of 2, so Welch's ANOVA is safer" }}.
    cases:
      - let: {ratio: 'uniform(1.5, 1.8)'}
      - let: {ratio: 'uniform(2.4, 4)'}
