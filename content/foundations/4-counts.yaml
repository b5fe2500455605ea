bank: counts
title: Counts, pairs and ranks

lessons:
  - id: tests-and-intervals
    title: Standard errors, intervals and tests
    needs: [distributions/normal]
    seed: 1
    let:
      average: pick([496.6, 496.8, 497])
      z: (average - 500) / 1.2
      p: 2 * normal_cdf(-abs(z))
    text: |
      You want the mean of a whole **population**, but you have only a random **sample** from it.
      Another sample would have a different mean. The SD of those possible means is the **standard
      error** (SE). For $n$ independent values with SD $s$, it is about $s/\sqrt{n}$.

      For large samples, those possible means are usually close to normal, even if single values are
      not. Strong skew or rare huge values can spoil this. When it holds, about 95% of samples have a
      mean within 1.96 SEs of the true one. The range mean ± 1.96 SE is therefore called a **95%
      confidence interval**: the method captures the true mean in about 95% of samples.

      A **test** asks whether chance alone could explain what you saw.

      1. State a **null hypothesis**, which is a claim such as "the true mean is 500" or "the treatment
         does nothing".
      2. Compute a **test statistic**, which measures how far the data are from that claim. For a mean
         it is $z = (\text{mean} - \text{claim})/\text{SE}$.
      3. Find the **p-value**: the chance of a statistic at least this extreme, *if the null hypothesis
         is true*. A **two-sided** p-value counts both directions, and a **one-sided** one counts only
         a direction that was chosen in advance.
      4. Compare it with a **level** that you chose beforehand, often 5%. A smaller p-value is called
         **significant**. It is evidence against the null hypothesis, which you then **reject**.

      When the null hypothesis is true, a test at the 5% level still rejects it about one time in twenty.
      That is a **false alarm**.

      ## Worked example

      Bags of rice should average 500 g. A random sample of 100 has mean {{ average }} g and SD 12 g.

      1. The SE is $12/\sqrt{100} = 1.2$ g.
      2. The 95% interval is {{ average }} ± 1.96 × 1.2, or {{ average - 1.96 * 1.2:.1f }} to
         {{ average + 1.96 * 1.2:.1f }} g. These are the plausible values for the mean of all bags.
      3. The statistic is $z = ({{ average }} - 500)/1.2 = {{ z:.3f }}$.
      4. The two tails hold `2 * normal_cdf(-abs(z))`, which is {{ p:.4f }}. That is below 0.05, so
         there is evidence that the mean is not 500 g. The interval agrees, since it leaves out 500.

      ## The usual mistake

      A p-value is read as the chance that the null hypothesis is true. It is worked out by *assuming*
      that hypothesis, so it cannot be that. A large p-value does not show that the claim is right,
      since the sample may be too small to tell. A small one does not show that the gap is big enough
      to matter. For the size of the gap, read the interval.

      ## In Python

      ```python
      from scipy import stats

      mean, se = {{ average }}, 12 / 100**0.5
      low, high = stats.norm.interval(0.95, mean, se)
      print(low, high)  # {{ average - 1.96 * 1.2:.1f }} to {{ average + 1.96 * 1.2:.1f }}
      print(2 * stats.norm.sf(abs(mean - 500) / se))  # {{ p:.4f }}
      ```

  - id: goodness-of-fit
    title: The chi-square test of fit
    needs: [tests-and-intervals]
    seed: 1
    let:
      seen: multinomial(80, [0.3, 0.5, 0.2])
      test: chi_square(seen, weights=[1, 2, 1])
    text: |
      Each of $n$ independent individuals falls in one category, and the null hypothesis gives each
      category's share. The **expected count** $E$ is $n$ times that share. The **chi-square**
      statistic, $\chi^2$, compares it with the observed count $O$. Work out

      $$\frac{(O - E)^2}{E}$$

      for every category, and add the results. A perfect match gives 0, and a miss in either direction
      makes the sum larger. So the p-value is only the area *above* it, under a chi-square curve.

      Which curve depends on the **degrees of freedom** (df), the number of counts that are free to
      vary. The total fixes the last count, so df is the number of categories minus 1. When the null
      hypothesis is true, $\chi^2$ averages df. The curve is an approximation, and the usual rule is to
      trust it when every *expected* count is at least 5.

      ## Worked example

      A theory says that red, pink and white flowers come in the ratio 1 : 2 : 1. You grow 80 plants.

      {{ table(["red", "pink", "white"], seen, test.expected, test.contributions, headers=["Colour", "O", "E", "(O − E)² / E"]) }}

      1. The shares are 1/4, 2/4 and 1/4, so the expected counts are {{ test.expected }}.
      2. Red adds $({{ seen[0] }} - 20)^2/20 = {{ test.contributions[0]:.3f }}$. All three add up to
         $\chi^2 = {{ test.chi2:.3f }}$.
      3. There are 2 df, so the p-value is `1 - chi2_cdf({{ test.chi2:.3f }}, 2)`, or {{ test.p:.3f }}.
      4. At the 5% level, that is {{ "evidence against the theory" if test.p < 0.05 else "too little evidence against the theory, though it does not prove it" }}.

      ## The usual mistake

      Percentages are put in place of counts. That treats every sample as if it held 100 individuals.
      A 60 : 40 split is ordinary in 10 tosses of a fair coin and astonishing in 1,000, and only the
      counts can tell these apart.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      seen = np.array([{{ seen }}])
      expected = seen.sum() * np.array([0.25, 0.5, 0.25])
      test = stats.chisquare(seen, expected)
      print(test.statistic, test.pvalue)  # {{ test.chi2:.3f }} and {{ test.p:.3f }}
      ```

  - id: independence
    title: 'Two-way tables: chi-square and Fisher'
    needs: [goodness-of-fit, distributions/binomial, describing/two-way-tables]
    seed: 1
    let:
      cured: integers(25, 31)
      seen: '[[cured, 40 - cured], [55 - cured, 5 + cured]]'
      test: chi_square(seen)
    text: |
      A two-way table counts individuals by two categorical variables. The null hypothesis is that the
      variables are **independent**, so that every row has the same shares in the population. A cell's
      expected count is then

      $$E = \frac{\text{row total} \times \text{column total}}{\text{grand total}}$$

      Add $(O - E)^2/E$ over the cells, as for a test of fit. The df are (rows − 1) × (columns − 1),
      not counting the totals. Each individual must be counted once, independently of the others.

      If an expected count is under 5, use **Fisher's exact test**. It holds the totals fixed, and adds
      up the chances of the tables that are at least as extreme as yours.

      ## Worked example

      {{ show_counts(seen, ["Drug", "Dummy"], ["Cured", "Not cured"]) }}

      1. The expected count cured on the drug is 40 × 55 / 100 = 22. The other cells expect 18, 33 and 27.
      2. The first cell adds $({{ cured }} - 22)^2/22 = {{ test.contributions[0, 0]:.3f }}$. All four add
         up to $\chi^2 = {{ test.chi2:.3f }}$.
      3. There is 1 df, so the p-value is `1 - chi2_cdf({{ test.chi2:.3f }}, 1)`, or {{ test.p:.3f }}.

      Now take a tiny trial. Four of 9 patients get the drug. Five patients recover, including all 4
      on the drug.

      1. If the drug does nothing, the same 5 recover whoever gets it.
      2. There are 9 choose 4 = 126 equally likely ways to pick who gets it. In 5 choose 4 = 5 of them,
         all four are among those who recover.
      3. No table favours the drug more, so Fisher's one-sided p-value is 5 / 126 = {{ 5 / 126:.3f }}.

      ## The usual mistake

      A small p-value is taken to show that one variable causes the other. It is evidence only that
      they go together. A third variable may drive both, unless the groups were assigned at random.

      ## In Python

      For a 2 × 2 table, scipy by default moves each $O - E$ closer to 0 by 0.5, which is called a
      **continuity correction**. Turn it off to match the working above.

      ```python
      from scipy import stats

      seen = [[{{ seen[0] }}], [{{ seen[1] }}]]
      test = stats.chi2_contingency(seen, correction=False)
      print(test.statistic, test.pvalue)  # {{ test.chi2:.3f }} and {{ test.p:.3f }}

      exact = stats.fisher_exact([[4, 0], [1, 4]], alternative="greater")
      print(exact.pvalue)  # {{ 5 / 126:.3f }}
      ```

  - id: paired-t
    title: The paired t test
    needs: [tests-and-intervals, goodness-of-fit]
    seed: 1
    let:
      before: integers(30, 80, 6)
      d: concat(integers(-1, 3, 2), integers(3, 9, 4))
      after: before + d
      test: paired_t(before, after)
    text: |
      Data are **paired** when each value has a natural partner: one person measured twice, or two
      twins. Subtract within each pair. That removes whatever the partners share, and leaves one list
      of $n$ differences. The null hypothesis is that their population mean is 0.

      $$t = \frac{\text{mean of the differences}}{\text{SE}}$$

      The SE is the SD of the differences over $\sqrt{n}$. In a small sample that SD is itself
      uncertain, so the statistic follows a **t distribution**, which is a bell with heavier tails than
      the normal. It has $n - 1$ degrees of freedom. The pairs must be independent of each other and,
      if they are few, the *differences* must be roughly normal.

      ## Worked example

      Six people's typing speeds are measured before and after a course.

      {{ table(before, after, d, headers=["Before", "After", "Difference"]) }}

      1. The differences have mean {{ test.diff:.3f }} and SD {{ sd(d):.3f }}.
      2. The SE is ${{ sd(d):.3f }}/\sqrt{6} = {{ test.se:.3f }}$.
      3. Dividing the mean by the SE gives $t = {{ test.t:.2f }}$, with 5 df.
      4. The two-sided p-value is `2 * t_cdf(-abs(t), 5)`, which is {{ test.p:.3f }}.
      5. For a 95% interval, `t_quantile(0.975, 5)` gives 2.571 to use in place of 1.96. The mean
         ± 2.571 SE runs from {{ test.ci[0]:.2f }} to {{ test.ci[1]:.2f }}.

      In the scratchpad, `d = after - before` subtracts pair by pair, and `mean(d)` and `sd(d)` do the rest.

      ## The usual mistake

      The two lists are treated as separate groups. The **two-sample t test** does that, and it is the
      right test when the groups hold unrelated individuals. Here it counts the large gaps between
      people as noise, and gives an SE of {{ welch_t(before, after).se:.2f }} in place of {{ test.se:.2f }}.

      ## In Python

      ```python
      from scipy import stats

      before = [{{ before }}]
      after = [{{ after }}]
      test = stats.ttest_rel(after, before)
      print(test.statistic, test.pvalue)  # {{ test.t:.2f }} and {{ test.p:.3f }}
      low, high = test.confidence_interval()
      print(low, high)  # {{ test.ci[0]:.2f }} to {{ test.ci[1]:.2f }}
      ```

  - id: lab-permutation
    title: 'Lab: a permutation test'
    needs: [tests-and-intervals, distributions/binomial]
    seed: 3
    knobs:
      effect: {values: [0, 3, 6, 12], default: 6, label: True effect}
      n: {values: [10, 30, 100], default: 30, label: Size of each group}
      shuffles: {values: [200, 2000, 10000], default: 2000, label: Shuffles}
    let:
      control: normal(50, 10, n)
      treated: normal(50, 10, n) + effect
      observed: mean(treated) - mean(control)
      rows: shuffle(concat(control, treated), shuffles)
      gaps: mean(rows[:, n:]) - mean(rows[:, :n])
      extreme: sum(abs(gaps) >= abs(observed))
      p: (extreme + 1) / (shuffles + 1)
      small: permutation_test([3, 5, 8], [7, 9, 10])
    text: |
      Two groups of {{ n }} were formed at random. One was treated, and the other, the **control**, was
      not. The treated mean minus the control mean is {{ observed:.2f }}.

      {{ histogram(gaps, x_label="gap between the means after shuffling") + rule(x=[-observed, observed], label="as large as observed") }}

      If the treatment does nothing, each person's value would have been the same in either group. So a
      **permutation test** shuffles the values between the groups, to see what gaps chance alone makes.
      It needs no normal curve.

      Of {{ shuffles:,d }} shuffles, {{ extreme:,d }} gave a gap at least as large in size. The real
      split counts as one more, so the two-sided p-value is {{ extreme + 1:,d }} / {{ shuffles + 1:,d }} =
      {{ p:.4f }}.

      Things to try:

      - Raise the **true effect**. The lines tend to move out, but the histogram stays centred on 0,
        since shuffling breaks any link between group and value.
      - Raise the **size**. The histogram narrows, so a smaller gap can stand out.
      - Raise the **shuffles**. The p-value steadies, and the histogram fills in without narrowing.
      - Set the effect to **0** and draw new data several times. About one p-value in twenty is under 0.05.

      ## Worked example

      Three control plants grew 3, 5 and 8 cm. Three treated plants grew 7, 9 and 10 cm. With so few,
      you can list every split, and the p-value is exact.

      1. The observed gap is 26/3 − 16/3 = {{ small.diff:.2f }} cm.
      2. There are 6 choose 3 = {{ small.arrangements }} ways to pick the treated three.
      3. Only 7, 9, 10 and 8, 9, 10 give a gap at least that high. The one-sided p-value is 2 / 20 = 0.1.
      4. Two more splits are as extreme the other way, so the two-sided one is 4 / 20 = {{ small.p }}.

      For two groups `a` and `b` of 12 each, the scratchpad can shuffle. Each row is one shuffle, and
      `rows[:, :12]` takes the first 12 of every row.

      ```text
      rows = shuffle(concat(a, b), 2000)
      gaps = mean(rows[:, 12:]) - mean(rows[:, :12])
      (sum(abs(gaps) >= abs(mean(b) - mean(a))) + 1) / 2001
      ```

      ## The usual mistake

      The shuffle ignores how the study was run. Shuffle only what chance could have swapped. With
      pairs, swap within each pair. If whole classes were assigned to a treatment, move whole classes.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      def gap(treated, control):
          return np.mean(treated) - np.mean(control)

      test = stats.permutation_test(([7, 9, 10], [3, 5, 8]), gap)
      print(test.statistic, test.pvalue)  # {{ small.diff:.2f }} and {{ small.p:.2f }}
      ```

  - id: ranks
    title: Rank tests, and choosing a test
    needs: [independence, paired-t, lab-permutation]
    seed: 1
    let:
      old: '[11, 14, 18, 23]'
      new: '[16, 25, 29, integers(70, 99)]'
      test: mann_whitney(old, new)
      d: '[-2, 1, 5, 7, 30]'
      signed: wilcoxon(d)
    text: |
      One wild value can swamp a mean. A **rank test** replaces each value by its **rank**, which is its
      place in sorted order, with 1 for the smallest. Tied values share their mean rank. The p-value
      then comes from a permutation test on the ranks.

      The **Mann–Whitney test**, or rank-sum test, compares two separate groups. Match every value of
      one group with every value of the other. A group's $U$ is the number of these matches in which it
      has the larger value, with a tie counting a half. If the groups are alike, $U$ is near half of them.

      The **Wilcoxon signed-rank test** is for pairs. Drop any difference of 0, rank the rest by size,
      ignoring signs, and add the ranks of the positive ones. Its null hypothesis is that the differences
      are symmetric about 0, which puts that sum near half of the total of the ranks.

      | Data | Usual test | Alternative |
      |---|---|---|
      | one categorical variable | chi-square for fit | |
      | two categorical variables | chi-square for independence | Fisher, for small counts |
      | amounts in pairs | paired t | signed-rank, for outliers |
      | amounts in two groups | two-sample t | Mann–Whitney, for outliers or ordered grades |

      ## Worked example

      Old bulbs lasted {{ old }} weeks, and new ones lasted {{ new }}.

      1. The 16 beats two old bulbs. Each of the other new ones beats all four.
      2. So $U = 2 + 4 + 4 + 4 = {{ test.u }}$, out of 4 × 4 = 16 matches.
      3. Of the 70 ways to split the bulbs, 8 put $U$ at least this far from half, so $p = {{ test.p:.3f }}$.

      Five pairs have the differences {{ d }}. Their sizes rank 2, 1, 3, 4, 5, so the positive ones have
      a rank sum of 1 + 3 + 4 + 5 = {{ signed.v }}, out of 15.

      ## The usual mistake

      A rank test is reported as a test of means. Mann–Whitney asks whether one group's values *tend to
      be larger*. Changing the {{ new[3] }} above to 30 or to 3,000 leaves $U$ as it is. If a total such
      as cost is what matters, compare means.

      ## In Python

      ```python
      from scipy import stats

      old, new = [{{ old }}], [{{ new }}]
      test = stats.mannwhitneyu(new, old)
      print(test.statistic, test.pvalue)  # {{ test.u }} and {{ test.p:.3f }}

      # Two-sided, scipy reports the smaller of the two rank sums.
      test = stats.wilcoxon([{{ d }}])
      print(test.statistic, test.pvalue)  # {{ signed.v_negative }} and {{ signed.p:.4f }}
      ```

questions:
  - id: error-and-interval
    type: parts
    tags: [standard-error, intervals]
    lesson: tests-and-intervals
    let:
      n: integers(100, 400)
      average: round(uniform(25, 45), 1)
      s: round(uniform(8, 16), 1)
      se: s / sqrt(n)
    prompt: |
      A random sample of {{ n }} of a city's workers has a mean journey time of {{ average:.1f }} minutes,
      with an SD of {{ s:.1f }} minutes.
    parts:
      - id: error
        type: numeric
        prompt: What is the standard error of the mean?
        answer: se
        decimals: 3
        mistakes:
          - name: SD for SE
            answer: s
            why: That is the spread of single journeys. Divide it by $\sqrt{n}$.
          - name: n for its root
            answer: s / n
            why: Divide by the square root of $n$, not by $n$.
      - id: interval
        type: numeric
        prompt: Give a 95% confidence interval for the mean of all the city's workers.
        answer: average + 1.96 * se * [-1, 1]
        follow: average + 1.96 * error * [-1, 1]
        mistakes:
          - name: one SE each side
            answer: average + se * [-1, 1]
            why: One SE each side gives about 68% confidence. Use 1.96 SEs.
    hints:
      - The SE is $s/\sqrt{n}$, and the interval reaches 1.96 SEs each side of the mean.
    solution: |
      The SE is ${{ s:.1f }}/\sqrt{{{ n }}} = {{ se:.4f }}$. The interval is {{ average:.1f }} ± 1.96 ×
      {{ se:.4f }}, or about {{ average - 1.96 * se:.2f }} to {{ average + 1.96 * se:.2f }} minutes. It
      locates the mean. Most single journeys lie outside it.

  - id: test-a-claim
    type: parts
    tags: [p-values]
    lesson: tests-and-intervals
    let:
      claim: pick([250, 330, 440, 750])
      se: round(uniform(0.8, 2.5), 1)
      average: round(claim + pick([-1, 1]) * uniform(0.9, 3) * se, 1)
      score: (average - claim) / se
      tails: 2 * normal_cdf(-abs(score))
    require: [abs(abs(score) - 1.96) > 0.12]
    prompt: |
      Bottles should hold {{ claim }} ml on average. A large random sample has a mean of
      {{ average:.1f }} ml, with a standard error of {{ se:.1f }} ml.
    parts:
      - id: z
        type: numeric
        prompt: What is z, taking the sample mean minus the claim?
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
            why: That is one tail. A two-sided p-value counts both.
      - id: verdict
        type: choice
        prompt: What do you conclude at the 5% level?
        shuffle: false
        choices:
          - text: There is evidence against the claim
            correct: tails < 0.05
            follow: p < 0.05
            why: This is the conclusion when the p-value is below 0.05.
          - text: There is too little evidence against the claim
            correct: tails >= 0.05
            follow: p >= 0.05
            why: This is the conclusion when the p-value is 0.05 or more. It does not prove the claim.
    hints:
      - z counts the gap in standard errors, and `normal_cdf(-abs(z))` is one tail.
    solution: |
      $z = ({{ average:.1f }} - {{ claim }})/{{ se:.1f }} = {{ score:.3f }}$, and `2 * normal_cdf(-abs(z))`
      gives {{ tails:.3f }}. If the claim were true, {{ tails:.1% }} of samples would land at least this
      far from it. That is {{ "under" if tails < 0.05 else "over" }} 5%.

  - id: which-number
    type: choice
    tags: [p-values, standard-error, intervals]
    lesson: tests-and-intervals
    prompt: |
      A study of a large random sample of adults reports on their sleep, and tests the claim that the
      population's mean is 8 hours. Which of its numbers answers this question?

      *{{ asked }}*
    shuffle: false
    choices:
      - {text: The SD of the sampled values, correct: wanted == "sd", why: It measures how much individuals differ.}
      - {text: The standard error, correct: wanted == "se", why: It measures how much the mean varies between samples.}
      - {text: The confidence interval, correct: wanted == "ci", why: It gives the plausible values of the population's mean.}
      - {text: The p-value, correct: wanted == "p", why: 'It is the chance of so extreme a result, assuming the claim.'}
      - {text: None of these, correct: wanted == "none", why: None of these numbers is the chance that a claim is true.}
    cases:
      - let: {wanted: '"p"', asked: '"If the claim were true, how often would a sample miss 8 hours by as much as this one did, or more?"'}
      - let: {wanted: '"sd"', asked: '"How far is one adult''s sleep typically from the average?"'}
      - let: {wanted: '"none"', asked: '"Given these data, what is the probability that the claim is true?"'}
      - let: {wanted: '"ci"', asked: '"Between what limits does the mean for all adults plausibly lie?"'}
      - let: {wanted: '"se"', asked: '"If the study were repeated many times, what would be the SD of its means?"'}

  - id: mend-the-report
    type: open
    tags: [p-values, intervals]
    lesson: tests-and-intervals
    cases:
      - prompt: |
          A small trial of a diet gives p = 0.30, and a 95% interval of −2 to 6 kg for the mean weight
          lost. The report says, "The diet has been shown not to work." What is wrong, and what should it say?
        answer: |
          A large p-value means only that the data are consistent with no effect. The interval shows that
          they are also consistent with a loss of up to 6 kg. The report should say that the trial was too
          small to tell.
        points:
          - Failing to reject the null hypothesis does not prove it
          - The interval includes a worthwhile loss as well as 0
      - prompt: |
          A huge trial of a diet gives p = 0.001, and a 95% interval of 0.04 to 0.16 kg for the mean weight
          lost. The report says, "The effect is large, and there is a 0.1% chance that the diet does
          nothing." Correct both claims.
        answer: |
          The interval shows a tiny effect, of about 0.1 kg. A huge sample can make even that significant.
          The p-value says that a useless diet gives so extreme a result in 0.1% of such trials. It is
          not the chance that the diet is useless.
        points:
          - The interval shows that the effect is tiny, however small p is
          - The p-value is the chance of such data if the diet does nothing, not the reverse

  - id: test-of-fit
    type: parts
    tags: [chi-square]
    lesson: goodness-of-fit
    let:
      n: 20 * integers(5, 13)
      shares: pick([[50, 30, 20], [40, 35, 25], [60, 25, 15]])
      seen: multinomial(n, (shares + [-4, 0, 4]) / 100)
      test: chi_square(seen, weights=shares)
    require: [0.003 < test.p < 0.6]
    data: [seen, shares]
    prompt: |
      A maker claims that its sweets are {{ shares[0] }}% red, {{ shares[1] }}% green and {{ shares[2] }}%
      blue. A random sample of {{ n }} has {{ seen[0] }} red, {{ seen[1] }} green and {{ seen[2] }} blue.
    parts:
      - id: statistic
        type: numeric
        prompt: What is the chi-square statistic for the claim?
        answer: test.chi2
      - id: p
        type: numeric
        prompt: What is the p-value?
        answer: test.p
        follow: 1 - chi2_cdf(statistic, 2)
    hints:
      - Turn each claimed share into an expected count, and add $(O - E)^2/E$ over the colours.
      - The p-value is `1 - chi2_cdf(statistic, df)`, where df is one less than the number of colours.
    solution: |
      The expected counts are {{ test.expected }}. The terms $(O - E)^2/E$ are
      {{ test.contributions:.3f }}, which add up to {{ test.chi2:.2f }}. With 2 df, the area above that
      is {{ test.p:.3f }}. At the 5% level, this is {{ "evidence" if test.p < 0.05 else "too little evidence" }}
      against the claim.

  - id: same-shares-more-data
    type: numeric
    tags: [chi-square]
    lesson: goodness-of-fit
    let:
      n: 100 * integers(2, 21)
      heads: n * percent / 100
      statistic: 2 * (heads - n / 2)^2 / (n / 2)
    prompt: |
      A coin is tossed {{ n }} times, and {{ percent }}% of the tosses are heads. What is the chi-square
      statistic for the claim that it is fair? Use no continuity correction.
    answer: statistic
    kind: statistic
    mistakes:
      - name: percentages for counts
        answer: 2 * (percent - 50)^2 / 50
        why: That uses the percentages, as if there were 100 tosses. Turn them into counts first.
      - name: one category only
        answer: statistic / 2
        why: That is the term for heads. Add the term for tails.
    hints:
      - Find the observed and expected counts of heads, and of tails.
    solution: |
      There were {{ heads }} heads and {{ n - heads }} tails, and {{ n / 2 }} of each were expected. Each
      adds ${{ abs(heads - n / 2) }}^2/{{ n / 2 }} = {{ statistic / 2:.2f }}$, so $\chi^2 = {{ statistic:.2f }}$.
      With the same percentages, twice the tosses give twice the statistic.
    cases:
      - let: {percent: 'integers(52, 57)'}
      - let: {percent: 'integers(44, 49)'}

  - id: is-chi-square-sound
    type: choice
    tags: [chi-square]
    lesson: goodness-of-fit
    prompt: '{{ story }} Is the usual chi-square p-value sound?'
    choices:
      - text: Yes, the conditions are met
        correct: fault == "none"
        why: The test needs counts of independent individuals, and expected counts of about 5 or more.
      - text: No, the expected counts are too small
        correct: fault == "small"
        why: This is the fault when expected counts fall below about 5. The observed ones do not decide it.
      - text: No, the observations are not independent
        correct: fault == "linked"
        why: This is the fault when the same individuals are counted again and again.
      - text: No, the numbers are not counts
        correct: fault == "amounts"
        why: This is the fault when percentages or measurements stand in for counts.
    cases:
      - let: {fault: '"none"', story: '"A die is rolled 60 times, and one face comes up only 3 times. The six counts are tested against equal shares."'}
        solution: Every face has an expected count of 10. A small observed count is no problem.
      - let: {fault: '"small"', story: '"A die is rolled 12 times, and one face comes up 6 times. The six counts are tested against equal shares."'}
        solution: Every face has an expected count of only 2.
      - let: {fault: '"linked"', story: '"Six people each choose tea, coffee or juice on 50 mornings. The 300 choices are tested against equal shares, to learn about all adults."'}
        solution: People have habits, so 300 choices by six people say far less than choices by 300 people.
      - let: {fault: '"amounts"', story: '"Four fields yield 410, 380, 455 and 395 kg of wheat. These four numbers are tested against equal shares."'}
        solution: Kilograms are not individuals. In grams, the statistic would be 1,000 times as large.
      - let: {fault: '"none"', story: '"The blood groups of 400 random donors are tested against national shares, of which the smallest is 3%."'}
        solution: The smallest expected count is 400 × 0.03 = 12.
      - let: {fault: '"small"', story: '"The blood groups of 40 random donors are tested against national shares of 48%, 39%, 10% and 3%."'}
        solution: Two of the four expected counts are only 4 and 1.2.

  - id: expected-cell
    type: parts
    tags: [chi-square]
    lesson: independence
    let:
      height: integers(2, 5)
      width: integers(3, 5)
      seen: reshape(integers(12, 60, height * width), height, width)
      towns: '["Ashby", "Brook", "Colne", "Deal"][:height]'
      ways: '["Bus", "Car", "Cycle", "Walk"][:width]'
      i: integers(0, height)
      j: integers(0, width)
      test: chi_square(seen)
    prompt: |
      A survey asked a random sample of workers where they live and how they travel.

      {{ show_counts(seen, towns, ways) }}
    parts:
      - id: expected
        type: numeric
        prompt: If town and travel are independent, what is the expected count for {{ towns[i] }} and {{ ways[j] }}?
        answer: test.expected[i, j]
        decimals: 1
        mistakes:
          - name: equal counts in every cell
            answer: sum(sum(seen)) / (height * width)
            why: Independence does not make the cells equal. Use this cell's row and column totals.
      - id: df
        type: numeric
        prompt: How many degrees of freedom has the test of independence?
        answer: (height - 1) * (width - 1)
        kind: count
        mistakes:
          - name: cells minus one
            answer: height * width - 1
            why: That is the rule for a test of fit. Here every row total and column total is fixed.
    hints:
      - Multiply the cell's row total by its column total, and divide by the grand total.
    solution: |
      The expected count is {{ sum(seen[i]) }} × {{ sum(seen[:, j]) }} / {{ sum(sum(seen)) }} =
      {{ test.expected[i, j]:.1f }}. With {{ height }} towns and {{ width }} ways to travel, there are
      {{ height - 1 }} × {{ width - 1 }} = {{ test.df }} degrees of freedom.

  - id: test-of-independence
    type: parts
    tags: [chi-square]
    lesson: independence
    let:
      sizes: 10 * integers(5, 11, 2)
      passed: binomial(sizes, [0.68, 0.53])
      failed: sizes - passed
      seen: columns(passed, failed)
      test: chi_square(seen)
    require: [0.003 < test.p < 0.4]
    data: [passed, failed]
    prompt: |
      Learner drivers were assigned at random to two courses. Test whether passing is independent of
      the course.

      {{ show_counts(seen, ["Short", "Long"], ["Passed", "Failed"]) }}
    parts:
      - id: statistic
        type: numeric
        prompt: What is the chi-square statistic?
        answer: test.chi2
      - id: p
        type: numeric
        prompt: What is the p-value?
        answer: test.p
        follow: 1 - chi2_cdf(statistic, 1)
    hints:
      - Find all four expected counts from the totals, and add $(O - E)^2/E$ over the cells.
      - A 2 × 2 table has 1 df, so the p-value is `1 - chi2_cdf(statistic, 1)`.
    solution: |
      Row by row, the expected counts are {{ reshape(test.expected, -1):.2f }}. The terms $(O - E)^2/E$
      are {{ reshape(test.contributions, -1):.3f }}, which add up to {{ test.chi2:.2f }}. With 1 df, the
      p-value is {{ test.p:.3f }}. At the 5% level, that is
      {{ "evidence" if test.p < 0.05 else "too little evidence" }} that the course matters.

  - id: fisher-by-counting
    type: numeric
    tags: [fisher]
    lesson: independence
    let:
      treated: integers(3, 6)
      others: integers(4, 9)
      also: integers(1, 4)
      total: treated + others
      lived: treated + also
      p: choose(lived, treated) / choose(total, treated)
    require: [0.008 < p < 0.3]
    prompt: |
      Of {{ total }} sick trees, {{ treated }} were picked at random to be sprayed.

      {{ show_counts([[treated, 0], [also, others - also]], ["Sprayed", "Not sprayed"], ["Lived", "Died"]) }}

      What is Fisher's one-sided p-value, against the null hypothesis that spraying does not help?
    answer: p
    decimals: 4
    mistakes:
      - name: drawing with replacement
        answer: (lived / total)^treated
        why: That lets the same tree be picked twice. Each survivor that is picked leaves one fewer.
      - name: one arrangement only
        answer: 1 / choose(total, treated)
        why: That is the chance of picking these very trees. Any {{ treated }} of the survivors give the same table.
    hints:
      - Suppose that the same trees live whatever is sprayed. How likely is it that every tree you pick is one of them?
      - '`choose(n, k)` counts the ways to pick k from n.'
    solution: |
      There are {{ total }} choose {{ treated }} = {{ choose(total, treated) }} ways to pick the trees. In
      {{ lived }} choose {{ treated }} = {{ choose(lived, treated) }} of them, every one is a survivor. No
      table with these totals favours the spray more, so the p-value is
      {{ choose(lived, treated) }} / {{ choose(total, treated) }} = {{ p:.4f }}.

  - id: what-a-table-shows
    type: open
    tags: [chi-square]
    lesson: independence
    cases:
      - prompt: |
          In a survey of 2,000 adults, owning a dog and having good health give a chi-square p-value of
          0.0004, with owners the healthier. A headline says, "Dogs make you healthy." What does the test
          support, and what more would the headline need?
        answer: |
          It is strong evidence that ownership and health go together in the population. People chose
          whether to own a dog, so healthy people may be the ones who get dogs, or income may drive both.
          A claim of cause needs something like random assignment.
        points:
          - The test gives evidence of an association
          - A third variable or the reverse direction could explain it
          - Random assignment would support a claim of cause
      - prompt: |
          Eighty people each say yes or no to a plan, before a debate and again after it. An analyst
          makes a table with the rows Before and After, the columns Yes and No, and a total of 160. Why is
          a chi-square test of independence wrong for it, and whose answers show whether opinion moved?
        answer: |
          Each person is counted twice, and their two answers are linked, so there are not 160 independent
          observations. The data are paired. The evidence lies in the people who changed their answer:
          compare the number who moved to yes with the number who moved to no.
        points:
          - Each person is counted twice, so the observations are not independent
          - Compare those who changed one way with those who changed the other

  - id: paired-or-not
    type: choice
    tags: [paired]
    lesson: paired-t
    prompt: '{{ story }} Which t test fits, and why?'
    choices:
      - text: Paired, because each individual gives two values
        correct: design == "twice"
        why: This fits when the same person or thing is measured under both conditions.
      - text: Paired, because different individuals were matched
        correct: design == "matched"
        why: This fits when the design gives each individual a partner who is like them.
      - text: Two-sample, because no value has a partner
        correct: design == "separate"
        why: This fits two unrelated groups, even if they are the same size.
    cases:
      - let: {design: '"separate"', story: '"Thirty runners are split at random into two groups of 15. Each group is timed in a different shoe."'}
      - let: {design: '"twice"', story: '"Twenty parcels are weighed on an old scale, and then on a new one, to compare the scales."'}
      - let: {design: '"matched"', story: '"From each of 12 litters, one piglet is given a new feed and another is given the old one. Their growth is compared."'}
      - let: {design: '"separate"', story: '"A shop times 40 random customers before a refit, and 40 other random customers after it."'}
      - let: {design: '"matched"', story: '"Forty pupils are listed by last year''s mark and taken two at a time. A coin decides which of the two gets a tutor."'}
      - let: {design: '"twice"', story: '"Eighteen drivers have their reactions timed with and without music, in a random order."'}

  - id: paired-test
    type: parts
    tags: [paired]
    lesson: paired-t
    let:
      n: integers(6, 10)
      before: integers(58, 92, n)
      d: round(normal(-3, 3.5, n))
      after: before + d
      test: paired_t(before, after)
    require: [1.2 < abs(test.t) < 4]
    data: [before, after]
    prompt: |
      The resting pulses of {{ n }} people were taken before and after a month of training. Take the
      differences, after minus before, to be roughly normal.

      {{ table(arange(1, n + 1), before, after, headers=["Person", "Before", "After"]) }}
    parts:
      - id: t
        type: numeric
        prompt: What is the t statistic for the mean of after minus before?
        answer: test.t
      - id: p
        type: numeric
        prompt: What is the two-sided p-value?
        answer: test.p
        follow: 2 * t_cdf(-abs(t), n - 1)
    hints:
      - Work with `after - before`. Divide its mean by its standard error.
      - The p-value is `2 * t_cdf(-abs(t), df)`, where df is one less than the number of people.
    solution: |
      The differences are {{ d }}, with mean {{ test.diff:.3f }} and SD {{ sd(d):.3f }}. The SE is
      ${{ sd(d):.3f }}/\sqrt{{{ n }}} = {{ test.se:.3f }}$, and the mean divided by that is
      $t = {{ test.t:.2f }}$. With {{ n - 1 }} df, the two-sided p-value is {{ test.p:.3f }}.

  - id: paired-interval
    type: numeric
    tags: [paired, intervals]
    lesson: paired-t
    let:
      n: integers(6, 12)
      gain: round(uniform(1.5, 6), 1)
      s: round(uniform(2.5, 5), 1)
      s_old: round(uniform(11, 15), 1)
      test: t_from_summary(gain, s, n)
      multiplier: t_quantile(0.975, n - 1)
    prompt: |
      Each of {{ n }} farms grew an old wheat and a new one. The old wheat's yields have an SD of
      {{ s_old:.1f }} sacks. The differences, new minus old, are roughly normal, with mean
      {{ gain:.1f }} and SD {{ s:.1f }} sacks. Give a 95% confidence interval for the mean difference.
    answer: test.ci
    mistakes:
      - name: the SD of the yields
        answer: t_from_summary(gain, s_old, n).ci
        why: That uses the spread between farms, which pairing removes. Use the SD of the differences.
    hints:
      - Find the SE from the differences, and the multiplier from `t_quantile(0.975, df)`.
    solution: |
      The SE is ${{ s:.1f }}/\sqrt{{{ n }}} = {{ test.se:.3f }}$. With {{ n - 1 }} df the multiplier is
      {{ multiplier:.3f }}, so the interval is {{ gain:.1f }} ± {{ multiplier * test.se:.2f }}, or
      {{ test.ci[0]:.2f }} to {{ test.ci[1]:.2f }} sacks.

  - id: list-the-splits
    type: numeric
    tags: [permutation]
    lesson: lab-permutation
    let:
      values: sample(arange(8, 30), 6)
      fed: sort(values[:2])
      unfed: sort(values[2:])
      sums: values[[0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4]] + values[[1, 2, 3, 4, 5, 2, 3, 4, 5, 3, 4, 5, 4, 5, 5]]
      high: sort(sums[sums >= sum(fed)])
    require: [2 <= len(high) <= 6]
    data: [fed, unfed]
    prompt: |
      Two of six plants were picked at random to be fed. They grew {{ fed[0] }} and {{ fed[1] }} cm, and
      the others grew {{ unfed }} cm. Considering every possible split, what is the exact one-sided
      permutation p-value for a higher mean with feeding?
    answer: len(high) / 15
    decimals: 3
    mistakes:
      - name: the observed split left out
        answer: (len(high) - 1) / 15
        why: You are one split short. Count all that are at least as extreme, including the real one and any tie.
    hints:
      - The gap between the means grows with the fed plants' total. Count the pairs whose total is at least the real one.
    solution: |
      There are 6 choose 2 = 15 ways to pick the fed plants. The real pair totals {{ sum(fed) }}, and
      {{ len(high) }} pairs total at least that: {{ high }}. The p-value is {{ len(high) }} / 15 =
      {{ len(high) / 15:.3f }}.

  - id: shuffle-it-yourself
    type: numeric
    tags: [permutation]
    lesson: lab-permutation
    let:
      a: round(lognormal(3, 0.4, 12), 1)
      b: round(lognormal(3.2, 0.4, 12), 1)
      test: permutation_test(a, b)
    # With a smaller p, the band for the shuffles' noise would reach the one-sided value.
    require: [0.2 < welch_t(a, b).p < 0.45]
    data: [a, b]
    prompt: |
      Twenty-four people were split at random between two sets of instructions. `a` and `b` hold the
      minutes that each group of 12 took to build a shelf, with means of {{ mean(a):.2f }} and
      {{ mean(b):.2f }}. What is the two-sided permutation p-value for the gap between the means? Use at
      least 2,000 shuffles.
    answer: test.p
    hints:
      - In the scratchpad, `rows = shuffle(concat(a, b), 2000)` gives one shuffle a row.
      - '`mean(rows[:, 12:]) - mean(rows[:, :12])` gives the gaps. Count those at least as large in size as the real one.'
    solution: |
      ```text
      rows = shuffle(concat(a, b), 2000)
      gaps = mean(rows[:, 12:]) - mean(rows[:, :12])
      (sum(abs(gaps) >= abs(mean(b) - mean(a))) + 1) / 2001
      ```

      This gives about {{ test.p:.2f }}. Chance alone often makes a gap of {{ abs(test.diff):.2f }} minutes
      or more, so there is little evidence that the instructions matter.

  - id: what-to-shuffle
    type: choice
    tags: [permutation]
    lesson: lab-permutation
    prompt: '{{ story }} Which shuffle imitates the way that chance acted in this study?'
    choices:
      - text: Move single values freely between the treatments
        correct: design == "free"
        why: This fits when individuals were assigned one by one, with no pairing.
      - text: Swap the treatments within each pair of values
        correct: design == "pairs"
        why: This fits when chance decided only which partner got which treatment.
      - text: Move whole sets of values between the treatments
        correct: design == "sets"
        why: This fits when chance assigned whole sets of individuals together.
    cases:
      - let: {design: '"sets"', story: '"Six of 12 classes are picked at random to use a new textbook. All 300 pupils then sit one exam."'}
      - let: {design: '"free"', story: '"Of 300 pupils from 12 classes, 150 names are drawn from one hat to get a revision app. All then sit one exam."'}
      - let: {design: '"pairs"', story: '"For each of 25 walkers, a coin decides which boot gets a new sole. The wear on all 50 boots is measured."'}
      - let: {design: '"sets"', story: '"Five of 10 tanks are picked at random to get warmer water. Each of the 200 fish in them is later weighed."'}
      - let: {design: '"pairs"', story: '"Fifteen fields are each cut in half, and a coin decides which half is sprayed. All 30 yields are recorded."'}
      - let: {design: '"free"', story: '"Twenty of 40 patients are picked at random to get a drug. The recovery time of each is recorded."'}

  - id: count-u
    type: parts
    tags: [ranks]
    lesson: ranks
    let:
      values: sample(arange(10, 60), 9)
      a: sort(values[:4])
      b: concat(sort(values[4:8]), 100 + 3 * values[8])
      wins: rank(concat(b, a))[:5] - arange(1, 6)
    require: [sum(wins) != 10]
    data: [a, b]
    prompt: |
      Repairs at garage A took {{ a }} hours. Repairs at garage B took {{ b }} hours.
    parts:
      - id: u
        type: numeric
        prompt: What is the Mann–Whitney U of garage B, counting the matches in which B took longer?
        answer: sum(wins)
        kind: count
        mistakes:
          - name: the other group's U
            answer: 20 - sum(wins)
            why: That counts the matches in which A took longer.
          - name: the rank sum for U
            answer: sum(wins) + 15
            why: That is the sum of B's ranks. Subtract 1 + 2 + 3 + 4 + 5 to get U.
      - id: corrected
        type: numeric
        prompt: The {{ b[4] }} turns out to be a slip for {{ b[4] - 40 }}. What is B's U now?
        answer: sum(wins)
        follow: u
        kind: count
    hints:
      - For each of B's times, count the times of A that are below it.
    solution: |
      B's times exceed {{ wins }} of A's in turn, so $U = {{ sum(wins) }}$, out of 20 matches. The
      corrected time is still the longest of all, so no rank changes, and nor does $U$.

  - id: signed-ranks
    type: numeric
    tags: [ranks, paired]
    lesson: ranks
    let:
      d: sample(arange(1, 25), 7) * shuffle([1, 1, 1, 1, 1, -1, -1])
      before: integers(35, 70, 7)
      after: before + d
      ranks: rank(abs(d))
      positive: sum(ranks[d > 0])
    require: [positive != 14, positive != 25]
    data: [before, after]
    prompt: |
      Seven pupils sat a test before and after a course.

      {{ table(arange(1, 8), before, after, headers=["Pupil", "Before", "After"]) }}

      For the Wilcoxon signed-rank test of after minus before, what is the sum of the ranks of the
      positive differences?
    answer: positive
    kind: count
    mistakes:
      - name: the negative ranks
        answer: 28 - positive
        why: That is the sum for the negative differences.
      - name: ranked with the signs
        answer: sum(rank(d)[d > 0])
        why: Rank the differences by size, ignoring their signs.
    hints:
      - Subtract, and rank the differences from the smallest in size to the largest.
    solution: |
      The differences are {{ d }}. Their sizes rank {{ ranks }}. The positive ones have the ranks
      {{ ranks[d > 0] }}, which add up to {{ positive }}. The null hypothesis expects 14, half of the total.

  - id: which-test
    type: choice
    tags: [choosing-a-test]
    lesson: ranks
    prompt: '{{ story }} Which of these tests fits best?'
    choices:
      - {text: Chi-square for fit, correct: test == "fit", why: It compares the counts of one variable with stated shares.}
      - {text: Chi-square for independence, correct: test == "table", why: 'It relates two categorical variables, given large expected counts.'}
      - {text: Fisher's exact test, correct: test == "fisher", why: 'It relates two categorical variables, even with small expected counts.'}
      - {text: Paired t, correct: test == "paired", why: 'It tests the mean of paired differences, if they are many or roughly normal.'}
      - {text: Wilcoxon signed-rank, correct: test == "signed", why: It tests paired differences and resists outliers.}
      - {text: Mann–Whitney, correct: test == "ranks", why: It compares two separate groups and resists outliers.}
    cases:
      - let: {test: '"fisher"', story: '"Six mice get a vaccine and seven do not. One of the first group falls ill, and five of the second. Does the vaccine matter?"'}
      - let: {test: '"paired"', story: '"Fifteen people have their blood pressure taken standing and sitting. The differences look normal. Is the mean difference 0?"'}
      - let: {test: '"fit"', story: '"A hospital counts 700 births by day of the week. Are all seven days equally likely?"'}
      - let: {test: '"ranks"', story: '"Nine patients get one ointment and eight get another. A few take ten times as long to heal as the rest. Does one ointment tend to be quicker?"'}
      - let: {test: '"table"', story: '"A poll sorts 3,000 voters by five regions and four parties, and every cell is large. Is party related to region?"'}
      - let: {test: '"signed"', story: '"Ten people each solve a puzzle in quiet and in noise. The differences are mostly small, with one huge one in each direction. Does noise tend to slow people?"'}

  - id: ranks-or-means
    type: open
    tags: [ranks]
    lesson: ranks
    cases:
      - prompt: |
          Claims on plan A are usually a little smaller than on plan B, but a few are enormous. A
          Mann–Whitney test finds that A's claims tend to be smaller, with p = 0.002. The insurer concludes
          that A costs it less per claim on average. Why does that not follow, and what should it compare?
        answer: |
          Ranks ignore how enormous the largest claims are. A can have the smaller claim in most matches
          and still have the higher mean. Cost depends on the mean, so the insurer should compare the
          means, with an interval for their difference.
        points:
          - Ranks ignore the size of the extreme claims
          - A group can tend to be smaller and yet have the higher mean
          - The means are what matter for cost
      - prompt: |
          Two groups of eight rats run a maze. Every rat in group B is slower than every rat in group A,
          and one takes 50 times as long as the rest. A two-sample t test gives p = 0.3, but Mann–Whitney
          gives p = 0.0002. Why do they disagree, and which better shows whether B tends to be slower?
        answer: |
          The one huge time inflates B's SD, and so the standard error, which keeps t small. In ranks
          it is only the largest of 16, and B wins all 64 matches. Mann–Whitney answers this question better.
        points:
          - The outlier inflates the standard error of the t test
          - Ranks limit the outlier's influence
          - Mann–Whitney suits the question
