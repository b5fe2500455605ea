bank: many-tests
title: Many tests

lessons:
  - id: family-wise
    title: False alarms add up
    needs: [tests/power, probability/independence]
    let:
      counts: arange(1, 61)
      m: pick([10, 12, 15, 20])
      quiet: 0.95^m
    text: |
      A test at $\alpha = 0.05$ raises a false alarm on one true null in twenty. Run $m$ tests of true
      nulls and you expect $m\alpha$ false alarms, whether or not the tests are independent.

      The tests that you judge together are a **family**. The chance of *at least one* false alarm
      among them is the **family-wise error rate** (FWER). If the tests are independent, they all stay
      quiet with probability $(1 - \alpha)^m$, so

      $$
      \text{FWER} = 1 - (1 - \alpha)^m
      $$

      {{ line(counts, 1 - 0.95^counts, x_label="independent tests", y_label="FWER", y_limits=[0, 1]) }}

      Tests that move together give a lower FWER: ten copies of one test are still one test.

      With hundreds of two-sided tests, draw a histogram of the p-values. If the statistic is
      **continuous**, meaning that it can take any value in a range, a true null's p-value is equally
      likely to fall anywhere from 0 to 1. So nulls alone give a flat histogram, and real effects add a
      spike near 0. A slope up towards 1 then suggests standard errors that are too large. Small counts
      are different: they allow only a few p-values, and sound tests of them often pile up near 1.

      ## Worked example

      A change does nothing, and you test it on {{ m }} independent metrics at 0.05.

      1. You expect ${{ m }} \times 0.05 = {{ m * 0.05:.2f }}$ false alarms.
      2. All the tests stay quiet with probability $0.95^{{{ m }}} = {{ quiet:.3f }}$.
      3. So at least one is significant with probability {{ 1 - quiet:.3f }}.
      4. The same steps work for any threshold. Some p-value is under 0.0001 with a probability of only
         $1 - 0.9999^{{{ m }}} = {{ 1 - 0.9999^m:.4f }}$.

      So two things are hard to put down to chance: far more significant results than $m\alpha$, and a
      p-value far below $1/m$.

      ## The usual mistake

      People take $m\alpha$ for the chance of a false alarm. It is the expected *number*, which counts a
      run with two false alarms twice, and it passes 1 when there are more than 20 tests at 0.05.

      ## In Python

      The number of false alarms among independent tests has a **binomial** distribution, which counts
      the successes in a fixed number of trials. `sf(0)` is the chance of more than 0.

      ```python
      from scipy import stats

      alarms = stats.binom(n={{ m }}, p=0.05)
      print(alarms.mean())  # {{ m * 0.05:.2f }}
      print(alarms.sf(0))  # {{ 1 - quiet:.3f }}
      ```

  - id: p-hacking
    title: The tests that nobody counted
    needs: [family-wise]
    let:
      m: pick([6, 8, 10])
      best: pick([0.02, 0.03, 0.04])
      p: shuffle(concat(best, round(uniform(0.06, 0.95, m - 1), 2)))
      chance: 1 - (1 - best)^m
    text: |
      **P-hacking** is trying analyses until one is significant, then reporting it as if it were the
      only one. Another metric, another segment of users, another rule for dropping odd values and
      another week of data are each one more chance of a false alarm. The winner's effect tends to be
      exaggerated too, since it was picked for being extreme.

      The defences are simple:

      - Fix the main metric, the segments, the exclusions and the sample size before looking.
      - Report everything that you tried, and allow for the number of tests.
      - Explore freely, but treat what you find as a hypothesis, and test it on fresh data.

      ## Worked example

      A change is checked in {{ m }} separate regions, and the best of them has $p = {{ best }}$. How
      surprising is that, if the change does nothing?

      1. In one region, the p-value exceeds {{ best }} with probability {{ 1 - best }}.
      2. The regions are independent, so all {{ m }} exceed it with probability
         ${{ 1 - best }}^{{{ m }}} = {{ 1 - chance:.2f }}$.
      3. So the search finds a result at least this good with probability {{ chance:.2f }}. That, and not
         {{ best }}, is the p-value of the search.

      In general, the smallest of $m$ independent null p-values is $p$ or less with probability
      $1 - (1 - p)^m$.

      ## The usual mistake

      "I ran only one test" is no defence if the data chose the test. If you scan 30 charts and test the
      one that stands out, you had 30 chances, because on other data you would have tested another. No
      dishonesty is needed. Count every comparison that could have become the headline.

      ## In Python

      The formula above is called Šidák's correction. Give it every p-value that the search produced.

      ```python
      from statsmodels.stats.multitest import multipletests

      p = [{{ p:.2f }}]
      adjusted = multipletests(p, method="sidak")[1]
      print(adjusted.min())  # {{ chance:.3f }}
      ```

  - id: bonferroni-holm
    title: Bonferroni and Holm
    needs: [family-wise]
    let:
      p: '[0.004, 0.015, 0.03, 0.04]'
      limits: 0.05 / [4, 3, 2, 1]
      bonferroni: multiple_testing(p, 0.05, "bonferroni")
      holm: multiple_testing(p, 0.05, "holm")
    text: |
      Two rules keep the chance of *any* false alarm at or below $\alpha$, however the tests depend on
      one another. The price is power, so keep the family that decides things small.

      **Bonferroni** rejects each null whose p-value is at most $\alpha/m$. The chance of any false
      alarm cannot exceed the sum of the $m$ separate chances, which is $\alpha$. Equivalently, multiply
      each p-value by $m$, capping it at 1, and compare this **adjusted p-value** with $\alpha$.

      **Holm** sorts the p-values, smallest first, and compares them in turn with $\alpha/m$,
      $\alpha/(m - 1)$, and so on up to $\alpha$. It rejects until one exceeds its threshold, and then
      *stops*. Its first threshold is Bonferroni's and the rest are looser, so it rejects everything
      that Bonferroni does, and sometimes more. Prefer it, unless you must judge each test before the
      others are known.

      ## Worked example

      Four tests are to have a family-wise error rate of at most 0.05.

      {{ table(p, repeat([0.0125], 4), limits, headers=["p-value", "Bonferroni threshold", "Holm threshold"], decimals=4) }}

      1. Bonferroni holds each p-value to $0.05/4 = {{ limits[0] }}$. Only {{ p[0] }} passes, so it
         rejects {{ bonferroni.n_rejected }} null.
      2. Holm also rejects {{ p[0] }}, and moves on.
      3. Next, {{ p[1] }} is under $0.05/3 = {{ limits[1]:.4f }}$, so Holm rejects that too.
      4. Then {{ p[2] }} exceeds $0.05/2 = {{ limits[2] }}$, so Holm stops, with {{ holm.n_rejected }}
         rejections.

      In the scratchpad, `sort(p) <= 0.05 / (m - arange(m))` makes Holm's comparisons, since `arange(m)`
      counts from 0 to $m - 1$.

      ## The usual mistake

      People count every p-value that is under its own Holm threshold. Here {{ p[3] }} is under 0.05, but
      it comes after the first failure, so it is not rejected. If even the smallest p-value fails, Holm
      rejects nothing.

      ## In Python

      ```python
      from statsmodels.stats.multitest import multipletests

      p = [{{ p }}]
      reject = multipletests(p, alpha=0.05, method="bonferroni")[0]
      print(reject.sum())  # {{ bonferroni.n_rejected }}

      reject, adjusted, *_ = multipletests(p, alpha=0.05, method="holm")
      print(reject.sum())  # {{ holm.n_rejected }}
      print(adjusted)  # {{ holm.adjusted:.3f }}
      ```

  - id: false-discoveries
    title: The false discovery rate
    needs: [bonferroni-holm]
    let:
      p: '[0.004, 0.024, 0.028, 0.035, 0.3]'
      limits: 0.01 * [1, 2, 3, 4, 5]
      result: multiple_testing(p, 0.05, "bh")
    text: |
      When you screen thousands of candidates, guarding against even one false alarm can discard most
      real effects. You may prefer a list that is mostly right. The **false discovery rate** (FDR) is
      the expected share of false alarms among your rejections, counting an empty list as 0.

      The **Benjamini–Hochberg** procedure keeps the FDR at or below a level $q$. That holds for
      independent tests, and for the usual kinds of positive dependence. Sort the $m$ p-values, smallest
      first, and give the one of rank $k$ the threshold $kq/m$. Find the *last* p-value at or under its
      threshold. Reject it and all those before it.

      The guarantee is an average over lists. It does not cover any one item, or the real effects that
      you missed. Use it when discoveries will be checked and a few duds are cheap. Use Holm when one
      false claim is costly, since a bound on the chance of any false alarm is the stronger promise.

      ## Worked example

      Five tests are to have an FDR of at most $q = 0.05$.

      {{ table([1, 2, 3, 4, 5], p, limits, headers=["rank", "p-value", "threshold"]) }}

      1. The thresholds rise in steps of $0.05/5 = {{ limits[0] }}$.
      2. Start from the largest p-value. {{ p[4] }} exceeds {{ limits[4] }}, so move back one.
      3. {{ p[3] }} is under {{ limits[3] }}, so rank {{ result.n_rejected }} is the last to pass.
      4. Reject the {{ result.n_rejected }} smallest. Holm rejects only
         {{ multiple_testing(p, 0.05, "holm").n_rejected }} of them.

      In the scratchpad, the comparisons are `sort(p) <= q * arange(1, m + 1) / m`.

      ## The usual mistake

      People stop at the first failure, as Holm does. Here {{ p[1] }} misses its own threshold of
      {{ limits[1] }}, yet it is rejected, because a larger p-value passes further on.

      ## In Python

      scipy returns adjusted p-values, which you compare with $q$.

      ```python
      from scipy import stats

      p = [{{ p }}]
      adjusted = stats.false_discovery_control(p, method="bh")
      print(adjusted)  # {{ result.adjusted:.3f }}
      print((adjusted <= 0.05).sum())  # {{ result.n_rejected }}
      ```

questions:
  - id: one-in-twenty
    type: choice
    tags: [multiple-testing]
    lesson: family-wise
    let:
      many: 1 - binomial_cdf(found - 1, m, 0.05) < 0.01
      tiny: 1 - (1 - smallest)^m < 0.01
    prompt: |
      {{ study }} The tests are independent, and none was singled out in advance. At $\alpha = 0.05$,
      {{ found }} of the {{ m }} are significant, and the smallest p-value is {{ text(smallest, ".3f" if smallest >= 0.001 else ".6f") }}.
      What is hard to put down to chance?
    shuffle: false
    choices:
      - text: Neither the count nor the smallest p-value
        correct: not many and not tiny
        why: True nulls give about $m\alpha$ significant results, and a smallest p-value of around $1/m$.
      - text: The count, but not the smallest p-value
        correct: many and not tiny
        why: This is the pattern of many modest effects, with no single test standing out.
      - text: The smallest p-value, but not the count
        correct: tiny and not many
        why: This is the pattern of one strong effect among the usual false alarms.
      - text: Both the count and the smallest p-value
        correct: many and tiny
        why: This is the pattern of many real effects, at least one of them strong.
    solution: |
      True nulls give ${{ m }} \times 0.05 = {{ m * 0.05 }}$ false alarms on average, so {{ found }} is
      {{ "far too many for chance" if many else "ordinary" }}. The smallest of {{ m }} null p-values is
      this small with probability {{ 1 - (1 - smallest)^m:.2g }}, which is
      {{ "very rare" if tiny else "ordinary" }}.
    cases:
      - let: {study: '"A dashboard tests one change on 40 metrics."', m: 40, found: 2, smallest: 0.02}
      - let: {study: '"A new menu is tested separately in 20 shops."', m: 20, found: 9, smallest: 0.012}
      - let: {study: '"A release is checked for slowdowns on 60 endpoints."', m: 60, found: 3, smallest: 0.000002}
      - let: {study: '"A monitor tests 100 features for drift."', m: 100, found: 31, smallest: 0.000004}
      - let: {study: '"An analyst tests 400 words for a link with churn."', m: 400, found: 21, smallest: 0.002}

  - id: chance-of-a-false-alarm
    type: parts
    tags: [multiple-testing, family-wise-error]
    lesson: family-wise
    let:
      m: integers(6, 41)
      alpha: pick([0.01, 0.02, 0.05, 0.05, 0.1])
      family: family_wise_error(m, alpha)
    require:
      - 0.15 < family.fwer < 0.93
    data: [m, alpha]
    prompt: |
      Every night, a monitor tests {{ m }} independent features for drift, each at $\alpha = {{ alpha }}$.
      Tonight nothing has drifted.
    parts:
      - id: expected
        type: numeric
        prompt: What is the expected number of false alarms?
        answer: family.expected_false_positives
        decimals: 2
      - id: chance
        type: numeric
        prompt: What is the probability of at least one?
        answer: family.fwer
        decimals: 3
        mistakes:
          - name: chances added
            answer: m * alpha
            why: That is the expected number. It counts a night with two false alarms twice.
          - name: the complement
            answer: (1 - alpha)^m
            why: That is the probability of no false alarm at all.
          - name: exactly one for at least one
            answer: binomial_pmf(1, m, alpha)
            why: That is the probability of exactly one. Nights with two or more count too.
    hints:
      - For the probability, first find the chance that every test stays quiet.
    solution: |
      Expect ${{ m }} \times {{ alpha }} = {{ m * alpha:.2f }}$ false alarms. All the tests stay quiet
      with probability ${{ 1 - alpha }}^{{{ m }}} = {{ 1 - family.fwer:.3f }}$, so at least one fires
      with probability {{ family.fwer:.3f }}. The monitor raises an alarm on {{ family.fwer:.0% }} of the
      nights when nothing is wrong.

  - id: metrics-that-move-together
    type: choice
    tags: [family-wise-error, independence]
    lesson: family-wise
    prompt: |
      A change does nothing. {{ study }} Each of the ten tests is at $\alpha = 0.05$. What is the chance
      of at least one false alarm?
    shuffle: false
    choices:
      - text: It is 5%
        correct: link == "identical"
        why: Ten tests have the error rate of one only when they all give the same verdict.
      - text: It is well above 5%, and well below 40%
        correct: link == "correlated"
        why: Correlated tests tend to fire together, which bunches the false alarms into fewer experiments.
      - text: It is 40%
        correct: link == "independent"
        why: That is $1 - 0.95^{10}$, which holds for independent tests.
      - text: It is 50%
        why: That is $10 \times 0.05$, the expected number. It is the chance only if two tests can never fire together.
    cases:
      - let:
          study: '"You test it on ten measures of engagement for the same users, with correlations of about 0.8 between them."'
          link: '"correlated"'
        solution: The measures share much of their luck, but each adds some of its own. The chance is about 17%.
      - let:
          study: '"You test it on one measure in ten countries, each with its own users and its own control group."'
          link: '"independent"'
        solution: The tests share no data, so all ten stay quiet with probability $0.95^{10} = 0.60$.
      - let:
          study: '"You test it on revenue per user, converted into ten currencies at fixed rates."'
          link: '"identical"'
        solution: A change of units scales the difference and its SE alike, so all ten p-values are the same.

  - id: read-the-p-values
    type: choice
    tags: [multiple-testing, p-values]
    lesson: family-wise
    let:
      case: pick(["null", "real", "faulty"])
      z: normal(0, 0.55 if case == "faulty" else 1, 2000) + (3 if case == "real" else 0) * (arange(2000) < integers(350, 600))
      p: 2 * normal_cdf(-abs(z))
    require:
      - case != "null" or (abs(sum(p < 0.1) - 200) < 15 and abs(sum(p > 0.9) - 200) < 15)
    prompt: |
      A study has 2,000 continuous features, which are independent of one another. Each got a two-sided
      z-test for a link with churn, on thousands of users. What do the p-values suggest?

      {{ histogram(p, bins=10, x_label="p-value") }}
    choices:
      - text: Sound tests, and few or no real links
        correct: case == "null"
        why: That gives a flat histogram, since a true null's p-value from a continuous statistic is equally likely to fall anywhere.
      - text: Sound tests, and hundreds of real links
        correct: case == "real"
        why: That gives a spike near 0, standing on a flat floor of true nulls.
      - text: Faulty tests that overstate the noise
        correct: case == "faulty"
        why: That shrinks every z, so small p-values are scarce and the bars rise towards 1.
    hints:
      - True nulls alone would put about 200 p-values in each tenth of the range.
    solution: |
      True nulls alone would put about 100 p-values under 0.05. Here there are {{ sum(p < 0.05) }}.
      {{ "The histogram is flat, so these significant results look like false alarms." if case == "null" else "The excess points to real links, though false alarms are mixed in with them." if case == "real" else "Neither true nulls nor real links explain such a shortage, so check the standard errors." }}

  - id: noisy-monitor
    type: open
    tags: [family-wise-error]
    lesson: family-wise
    cases:
      - prompt: |
          A monitor tests 100 unrelated features for drift every day, each at $\alpha = 0.05$, and pages
          someone if any test is significant. It pages almost daily. The team says that the tests must be
          broken, as "they should be wrong only 5% of the time". What do you tell them?
        answer: |
          The 5% applies to each test, not to the whole family. With no drift at all, 100 sound tests
          give about five false alarms a day, and the chance of at least one is $1 - 0.95^{100}$, over
          99%. To be paged on only 5% of quiet days, they need a much stricter level for each test.
        points:
          - The level is the false-alarm rate of each test, not of the family
          - About five false alarms a day are expected, so at least one is nearly certain
          - Each test needs a stricter level
      - prompt: |
          A monitor tests 200 unrelated sensors for drift every day, each at $\alpha = 0.05$. On most
          days about ten are significant, but today 45 are. A colleague says: "Run enough tests and you
          always get false alarms, so ignore it." What do you tell them?
        answer: |
          False alarms explain the usual ten, since $200 \times 0.05 = 10$. Independent true nulls
          almost never give 45, so something has changed, and it should be investigated. Up to about ten
          of the 45 are still likely to be false alarms, so not every flagged sensor has drifted.
        points:
          - Chance accounts for about ten a day
          - A count of 45 is far beyond chance, and should be investigated
          - Some of the 45 are probably still false alarms
      - prompt: |
          A monitor tests 50 unrelated queues every day, each at $\alpha = 0.001$, and pages someone if
          any test is significant. Its author says: "When nothing is wrong, it will page on about one
          day in twenty." What do you tell them?
        answer: |
          The author is right. All 50 tests stay quiet with probability $0.999^{50} = 0.951$, so the
          family-wise error rate is about 5%. The price of the strict level is that a small real change
          in one queue is more easily missed.
        points:
          - The claim is right
          - The chance of any false alarm is $1 - 0.999^{50}$, or about 5%

  - id: which-is-hacking
    type: choice
    tags: [p-hacking]
    lesson: p-hacking
    prompt: |
      {{ habit }} Each test is at $\alpha = 0.05$. When a change does nothing, what is the chance that
      this team claims an effect?
    shuffle: false
    choices:
      - text: At most 5%, as each claim rests on a test that was fixed beforehand
        correct: choice == "none"
        why: The level holds when every claim must pass one test that was fixed before its data were seen.
      - text: Over 5%, as the results decide which analysis of the same data counts
        correct: choice == "analysis"
        why: The rate rises when a claim can come from any of several analyses of one set of data.
      - text: Over 5%, as the results decide how much data the team collects
        correct: choice == "stopping"
        why: The rate rises when a test that fails can be tried again with more data.
    cases:
      - let:
          habit: '"When its planned test is not significant, a team tries three sensible rules for dropping odd values. It claims an effect if any of them gives significance."'
          choice: '"analysis"'
        solution: Each rule is another chance of a false alarm, however sensible it is.
      - let:
          habit: '"A team takes its verdict from its planned test alone. It also tries three rules for dropping odd values, and prints all the results in an appendix."'
          choice: '"none"'
        solution: The extra analyses cannot change the verdict. The harm lies in picking a winner, and not in looking.
      - let:
          habit: '"A team claims an effect if its planned test is significant. If the test just misses, it collects another week of data, and lets a test of all the data decide."'
          choice: '"stopping"'
        solution: The first test already uses the whole 5%, and the second look adds to it.
      - let:
          habit: '"A team searches 20 segments for the most promising. It then runs a new experiment on that segment alone, and claims an effect only if the new test is significant."'
          choice: '"none"'
        solution: The search only chose the hypothesis. The claim rests on one test of fresh data.
      - let:
          habit: '"A team tracks clicks, sales and visits. Once the results are in, it names the one that moved most as its main metric, and claims an effect if that is significant."'
          choice: '"analysis"'
        solution: Any of the three metrics can win, so there are three chances of a false alarm.
      - let:
          habit: '"A team fixes its metric and its test in advance. It runs that test every morning for up to a month, and ends the experiment with a claim as soon as it is significant."'
          choice: '"stopping"'
        solution: Every morning is another chance of a false alarm, even though the test never changes.

  - id: best-segment
    type: numeric
    tags: [p-hacking, family-wise-error]
    lesson: p-hacking
    let:
      m: integers(8, 31)
      best: round(uniform(0.008, 0.045), 3)
      chance: 1 - (1 - best)^m
    require:
      - chance > 0.12
      - abs(chance - 0.5) > 0.01
    data: [m, best]
    prompt: |
      A change shows nothing overall, so an analyst tests it separately in {{ m }} countries and reports
      the best: p = {{ best }}. If the change does nothing anywhere, and the tests are independent, what
      is the probability that the smallest of {{ m }} p-values is this small or smaller?
    answer: chance
    decimals: 3
    mistakes:
      - name: chances added
        answer: m * best
        why: Adding the chances gives only an upper bound. For independent tests, multiply the chances of staying above {{ best }}.
      - name: α for the p-value
        answer: 1 - 0.95^m
        why: That is the chance of some p-value under 0.05. The question is about {{ best }}.
      - name: the complement
        answer: 1 - chance
        why: That is the chance that every p-value is larger.
    hints:
      - Under the null, each p-value exceeds {{ best }} with probability 1 − {{ best }}.
    solution: |
      All {{ m }} p-values exceed {{ best }} with probability
      ${{ 1 - best }}^{{{ m }}} = {{ 1 - chance:.3f }}$, so the answer is {{ chance:.3f }}. A search like
      this finds such a result {{ chance:.0% }} of the time when there is nothing to find. That, rather
      than {{ best }}, measures how surprising it is.

  - id: one-test-after-looking
    type: choice
    tags: [p-hacking]
    lesson: p-hacking
    prompt: |
      A dashboard charts 5 metrics in each of 30 segments. {{ study }} She computes just that one
      p-value. How many comparisons should she allow for when she judges it?
    shuffle: false
    choices:
      - text: '1'
        correct: chances == 1
        why: A test stands alone when both its metric and its segment were chosen before its data were seen.
      - text: '5'
        correct: chances == 5
        why: That is the count when the segment was fixed, and the data chose the metric.
      - text: '30'
        correct: chances == 30
        why: That is the count when the metric was fixed, and the data chose the segment.
      - text: '150'
        correct: chances == 150
        why: That is the count when the data chose both the metric and the segment.
    solution: |
      Count the comparisons that this test's data could have led her to report, whether or not she
      computed them. Here that count is {{ chances }}.
    cases:
      - let:
          study: '"An analyst cares only about revenue. She scans its charts, sees that tablet users stand out, and tests revenue for them."'
          chances: 30
      - let:
          study: '"Before the launch, an analyst named retention among new users as her one test. She browses all the charts, and then runs that test as planned."'
          chances: 1
      - let:
          study: '"An analyst scans all the charts for anything striking, sees a jump in clicks among students, and tests it."'
          chances: 150
      - let:
          study: '"An analyst had planned to study only users in Brazil. She scans their charts, sees that session length moved most, and tests it."'
          chances: 5
      - let:
          study: '"An analyst scans all the charts, and sees a jump in sales among night owls. She runs a new experiment to check just that, and tests only its data."'
          chances: 1

  - id: found-in-a-slice
    type: open
    tags: [p-hacking]
    lesson: p-hacking
    cases:
      - prompt: |
          An experiment shows no overall effect. After slicing it many ways, a colleague finds a 9% gain
          among new users on weekends (p = 0.02) and wants to announce it. How far do you trust that, and
          what do you propose?
        answer: |
          With that many slices, some are likely to be significant by chance, so 0.02 overstates the
          evidence. The 9% is probably exaggerated as well, because the slice was picked for standing
          out. Report it as exploratory, saying how many slices were tried, and test that one segment on
          fresh data with the analysis fixed in advance.
        points:
          - Many slices make a chance result likely
          - The estimate for a selected slice tends to be too large
          - Confirm it on fresh data, with the analysis fixed in advance
      - prompt: |
          A search of 40 slices found an 11% gain among tablet users. A colleague then planned a new
          experiment on tablet users alone, which gave a 4% gain (p = 0.003). She wants to announce a
          gain of about 4%. How far do you trust that, and what do you propose?
        answer: |
          Her claim is sound. The search only chose the hypothesis, and the new experiment was one
          planned test on fresh data, so its p-value needs no correction. The 11% was inflated by being
          the best of 40, so a smaller figure was to be expected. Announce the 4%, with its interval.
        points:
          - The new test was planned and used fresh data, so it needs no correction
          - The 11% was inflated by selection
          - Announce the new experiment's estimate
      - prompt: |
          A planned test gives p = 0.11. A colleague tries dropping the top 1%, 2% and 5% of spenders.
          Only the 2% rule is significant (p = 0.04), and his draft mentions only that one. How far do
          you trust that, and what do you propose?
        answer: |
          He had four chances and reported the best, so 0.04 overstates the evidence, and the reader
          cannot tell. The planned test gives the verdict. Report all four results, and if the 2% rule
          seems the right one, fix it in advance for the next experiment.
        points:
          - Picking the best of several analyses raises the chance of a false alarm
          - Report the planned result, and everything else that was tried
          - A new rule must be fixed before the data that it is used on

  - id: bonferroni-count
    type: parts
    tags: [multiple-testing, bonferroni]
    lesson: bonferroni-holm
    let:
      m: pick([6, 7, 8, 9, 10])
      alpha: pick([0.05, 0.05, 0.1])
      p: shuffle(round(concat(exp(uniform(log(0.001), log(0.05), m - 2)), uniform(0.11, 0.8, 2)), 3))
      result: multiple_testing(p, alpha, "bonferroni")
    require:
      - min(abs(p - alpha / m)) > 0.0004
      - result.n_rejected < sum(p < alpha)
    data: [p, m, alpha]
    prompt: |
      An experiment was tested on {{ m }} metrics, with these p-values (`p`):

      {{ p:.3f }}

      You want a family-wise error rate of at most {{ alpha }}, by Bonferroni's rule.
    parts:
      - id: threshold
        type: numeric
        prompt: What threshold does each p-value face?
        answer: alpha / m
        decimals: 4
        mistakes:
          - name: multiplied for divided
            answer: alpha * m
            why: That loosens the threshold. Either divide the level by the number of tests, or multiply the p-values by it.
      - id: rejected
        type: numeric
        prompt: How many null hypotheses are rejected?
        answer: result.n_rejected
        follow: sum(p <= threshold)
        mistakes:
          - name: no correction
            answer: sum(p <= alpha)
            why: That compares each p-value with {{ alpha }} itself.
    hints:
      - The {{ m }} tests share the {{ alpha }} equally.
    solution: |
      The threshold is ${{ alpha }}/{{ m }} = {{ alpha / m:.4f }}$, and `sum(p <= alpha / m)` counts
      {{ result.n_rejected }} at or under it. Without the correction, {{ sum(p <= alpha) }} would have
      been significant. Those that drop out may still be real effects, but the evidence is too weak for
      a family of this size.

  - id: price-of-bonferroni
    type: choice
    tags: [bonferroni, power]
    lesson: bonferroni-holm
    prompt: |
      {{ study }} The sample size and the family-wise level of 0.05 stay the same. What happens to the
      power to detect a real effect on the main metric?
    shuffle: false
    choices:
      - text: It becomes lower
        correct: after > before
        why: A larger family gives each test a stricter threshold, so more real effects are missed.
      - text: It stays level
        correct: after == before
        why: Bonferroni's threshold depends only on the level and on the number of tests in the family.
      - text: It rises
        correct: after < before
        why: A smaller family gives each test a looser threshold, so fewer real effects are missed.
    solution: |
      The main metric's threshold was {{ 0.05 / before }}, and it is
      {{ "still" if after == before else "now" }} {{ 0.05 / after }}. At that threshold, an effect that
      a single test at 0.05 detects 80% of the time is detected
      {{ normal_cdf(2.8016 - normal_quantile(1 - 0.025 / after)):.0% }} of the time.
    cases:
      - let:
          study: '"A team used to test only its main metric. Out of curiosity it adds 49 more, and applies Bonferroni''s rule to all 50."'
          before: 1
          after: 50
      - let:
          study: '"A team applies Bonferroni''s rule to 5 metrics. It adds 45 more to its dashboard, marked as exploratory and kept out of the family."'
          before: 5
          after: 5
      - let:
          study: '"A team applied Bonferroni''s rule to 20 metrics. Before its next experiment, it cuts the family to the main metric and 3 others."'
          before: 20
          after: 4
      - let:
          study: '"A team applies Bonferroni''s rule to its main metric and 9 unrelated ones. It swaps those for 9 that are strongly correlated with the main one."'
          before: 10
          after: 10

  - id: holm-count
    type: numeric
    tags: [multiple-testing, holm]
    lesson: bonferroni-holm
    let:
      m: pick([6, 7, 8])
      limits: 0.05 / (m - arange(m))
      passing: integers(2, m - 1)
      factors: where(arange(m) < passing, uniform(0.8, 0.96, m), where(arange(m) == passing, uniform(1.05, 1.15, m), uniform(0.7, 1.15, m)))
      ordered: sort(round(limits * factors * where(arange(m) == 0, uniform(0.2, 1), 1), 4))
      p: shuffle(ordered)
      result: multiple_testing(p, 0.05, "holm")
      stop: result.n_rejected
    require:
      - min(abs(ordered - limits)) > 0.0002
      - min(diff(ordered)) > 0
      - sum(p <= 0.05 / m) < stop < sum(ordered <= limits)
    data: [p, m]
    prompt: |
      A release is checked on {{ m }} safety benchmarks, with these p-values (`p`):

      {{ p:.4f }}

      How many null hypotheses does Holm's procedure reject, at a family-wise level of 0.05?
    answer: result.n_rejected
    mistakes:
      - name: Bonferroni for Holm
        answer: sum(p <= 0.05 / m)
        why: That holds every p-value to 0.05/{{ m }}. Holm's threshold loosens after each rejection.
      - name: not stopping
        answer: sum(ordered <= limits)
        why: That counts a p-value after the first failure. Holm stops there.
      - name: no correction
        answer: sum(p <= 0.05)
        why: That is the number at or under 0.05, with no correction.
    hints:
      - Sort them. The smallest faces 0.05/{{ m }}, and the next 0.05/{{ m - 1 }}.
    solution: |
      {{ table(ordered, limits, where(arange(m) < stop, "reject", where(arange(m) == stop, "stop", "not reached")), headers=["p-value", "threshold", "step"], decimals=4) }}

      The first to exceed its threshold is {{ ordered[stop]:.4f }}, so Holm rejects the {{ stop }} before
      it. Bonferroni would reject {{ sum(p <= 0.05 / m) }}, with the same guarantee.

  - id: holm-or-bonferroni
    type: choice
    tags: [holm, bonferroni]
    lesson: bonferroni-holm
    prompt: '{{ report }} Both rules use a family-wise level of 0.05. What do you make of that result?'
    choices:
      - text: It is possible, and Holm's bound on false alarms holds
        correct: fault == "none"
        why: Holm rejects what Bonferroni does and sometimes more, with the same guarantee.
      - text: It is possible, but Holm's bound needs independent tests
        why: Neither rule makes any assumption about dependence.
      - text: It is a bug, as Holm keeps each rejection that Bonferroni makes
        correct: fault == "lost"
        why: No threshold of Holm's is stricter than Bonferroni's. This exposes a bug when a rejection goes missing.
      - text: It is a bug, as Holm's first threshold is the same as Bonferroni's
        correct: fault == "start"
        why: Holm stops at once if the smallest p-value fails. This exposes a bug when only Holm rejects anything.
    cases:
      - let:
          report: '"On 12 correlated metrics, a script says that Bonferroni rejects two nulls, and that Holm rejects those and two more."'
          fault: '"none"'
        solution: After two rejections, Holm's threshold has loosened from 0.05/12 to 0.05/10, so more can pass.
      - let:
          report: '"On 8 correlated benchmarks, a script says that Bonferroni rejects four nulls, and that Holm rejects just two of them."'
          fault: '"lost"'
        solution: The four smallest p-values are under 0.05/8, so they are under Holm's looser thresholds too.
      - let:
          report: '"On 10 correlated metrics, a script says that Bonferroni rejects no nulls, and that Holm rejects three."'
          fault: '"start"'
        solution: The smallest p-value exceeds 0.05/10, so Holm must stop there. The script has probably failed to stop.
      - let:
          report: '"On 6 correlated benchmarks, a script says that Bonferroni rejects one null, and that Holm rejects all six."'
          fault: '"none"'
        solution: The p-values 0.008, 0.009, 0.012, 0.016, 0.024 and 0.04 do just that.
      - let:
          report: '"On 9 correlated metrics, a script says that Bonferroni rejects the nulls for clicks and sales, and Holm those for clicks, visits and returns."'
          fault: '"lost"'
        solution: Holm has more rejections here, but sales is not among them, and it must be.

  - id: why-bonferroni-works
    type: open
    tags: [bonferroni, family-wise-error]
    lesson: bonferroni-holm
    cases:
      - prompt: |
          You test 20 strongly correlated metrics at 0.05/20 each. Does that hold the chance of any false
          alarm to 5%, and why? What does the rule cost here?
        answer: |
          Yes. The chance that at least one of several events happens is at most the sum of their
          chances, here $20 \times 0.0025 = 0.05$, and that needs no independence. The cost is power,
          since real effects must clear a much higher bar. With strongly correlated metrics the false
          alarms overlap, so the true rate is well under 5% and the rule is stricter than it need be.
        points:
          - It does, since the chance of any false alarm is at most the sum of the separate chances
          - A stricter threshold misses more real effects
          - Strong correlation makes the rule needlessly strict
      - prompt: |
          You test 10 metrics in each of 4 independent markets, all at 0.05/10, and will announce any
          that is significant. Does that hold the chance of any false alarm to 5%, and why? What
          threshold would you use?
        answer: |
          No. Any of 40 tests can lead to an announcement, so the family has 40 members. Their chances
          add up to $40 \times 0.005 = 0.2$, so the rule promises only 20%. To hold the chance to 5%,
          test each at 0.05/40, which is 0.00125.
        points:
          - It does not, since the family has 40 tests
          - The separate chances add up to 0.2
          - Each test needs a threshold of 0.05/40
      - prompt: |
          You plan to test a main metric at 0.05, and five others at 0.01 each. You will announce any
          that is significant. Does that hold the chance of any false alarm to 5%, and why? How could
          you favour the main metric?
        answer: |
          No. The main metric alone uses the whole 5%, and the six chances add up to 0.10. The bound
          needs the levels to add up to 0.05, but they need not be equal. For example, give the main
          metric 0.04 and each of the others 0.002, chosen before you see the data.
        points:
          - It does not, since the levels add up to 0.10
          - Unequal levels work if they add up to 0.05, and are fixed in advance

  - id: what-fdr-promises
    type: choice
    tags: [false-discovery-rate]
    lesson: false-discoveries
    prompt: '{{ study }} The tests are independent. What is the strongest promise that this rule keeps?'
    choices:
      - text: On average, at most 10% of the flagged {{ items }} are false alarms
        correct: bound == "fdr"
        why: This bounds the false discovery rate. Benjamini–Hochberg promises it, and family-wise rules promise more.
      - text: On average, at most 10% of the {{ items }} with no effect are flagged
        correct: bound == "each"
        why: This bounds each test's own error rate. It is the weakest promise, and needs no correction.
      - text: There is at most a 10% chance that one or more flags are false alarms
        correct: bound == "fwer"
        why: This bounds the family-wise error rate, which takes a rule as strict as Holm's or Bonferroni's.
      - text: There is at most a 10% chance that a real effect is left unflagged
        why: This is a promise about power, which depends on the effects and the data. No correction makes it.
    cases:
      - let:
          study: '"You screen 5,000 features with Benjamini–Hochberg at q = 0.10."'
          items: '"features"'
          bound: '"fdr"'
        solution: A list of 200 made this way may well hold about 20 duds, and the weakest items are the likeliest to be among them.
      - let:
          study: '"You test 800 sensors for drift, and flag each one whose p-value is under 0.10."'
          items: '"sensors"'
          bound: '"each"'
        solution: If no sensor has drifted, about 80 are flagged, and every one of them is a false alarm.
      - let:
          study: '"You test 40 benchmarks for a change, with Holm''s procedure at a level of 0.10."'
          items: '"benchmarks"'
          bound: '"fwer"'
        solution: At least nine lists in ten hold no false alarm at all. That also keeps the average false share to 10% or less.
      - let:
          study: '"You sort the p-values of 500 adverts, and flag all up to the last one whose p-value is at most 0.10 × rank / 500."'
          items: '"adverts"'
          bound: '"fdr"'
        solution: That rule is Benjamini–Hochberg, with q = 0.10.
      - let:
          study: '"You test 100 queries for a slowdown, and flag each one whose p-value is at most 0.001."'
          items: '"queries"'
          bound: '"fwer"'
        solution: That rule is Bonferroni's, since 0.10/100 is 0.001.

  - id: benjamini-hochberg-count
    type: numeric
    tags: [multiple-testing, false-discovery-rate]
    lesson: false-discoveries
    let:
      m: pick([8, 10])
      small: integers(3, m - 1)
      q: pick([0.05, 0.1])
      limits: q * arange(1, m + 1) / m
      ordered: sort(round(concat(uniform(0.001, q * small / m, small), uniform(q * 0.8, q, 1), uniform(0.15, 0.9, m - small - 1)), 3))
      p: shuffle(ordered)
      result: multiple_testing(p, q, "bh")
      last: result.n_rejected
      unbroken: argmax(ordered > limits)
    require:
      - min(abs(ordered - limits)) > 0.0004
      - min(diff(ordered)) > 0
      - 2 <= last < sum(p <= q)
      - unbroken < last
    data: [p, m, q]
    prompt: |
      You tested {{ m }} candidate features, with these p-values (`p`):

      {{ p:.3f }}

      How many does the Benjamini–Hochberg procedure flag, at a false discovery rate of $q = {{ q }}$?
    answer: result.n_rejected
    mistakes:
      - name: stopping at the first failure
        answer: unbroken
        why: That stops at the first failure, as Holm does. Look for the last p-value that passes.
      - name: counting only those that pass
        answer: sum(ordered <= limits)
        why: Every p-value before the last one to pass is rejected, even if it missed its own threshold.
      - name: no correction
        answer: sum(p <= q)
        why: That is the number at or under {{ q }}, with no correction.
    hints:
      - Sort them. The p-value of rank $k$ faces $k \times {{ q }}/{{ m }}$.
      - Work back from the largest until one passes.
    solution: |
      {{ table(arange(1, m + 1), ordered, limits, where(ordered <= limits, "yes", "no"), headers=["rank", "p-value", "threshold", "passes"]) }}

      The last to pass has rank {{ last }}, so the {{ last }} smallest are flagged, including any
      that missed their own threshold. With independent tests, at most {{ q:.0% }} of a list made this
      way is false, on average.

  - id: choose-the-rule
    type: choice
    tags: [false-discovery-rate, family-wise-error]
    lesson: false-discoveries
    prompt: '{{ study }} Which rule meets that need with the most power?'
    choices:
      - text: Use Benjamini–Hochberg
        correct: rule == "bh"
        why: It bounds the expected share of false alarms on the list, but not the chance of having any.
      - text: Use Holm's procedure
        correct: rule == "holm"
        why: It bounds the chance of any false alarm, and it needs the p-values together to sort them.
      - text: Use Bonferroni's threshold
        correct: rule == "bonferroni"
        why: It bounds the chance of any false alarm. It has less power than Holm, but can judge each test alone.
      - text: Use the uncorrected level
        correct: rule == "none"
        why: It bounds only each test's own error rate, which is enough when no claim is made about the family.
    cases:
      - let:
          study: '"You test 3,000 separate slices of data for poor performance, and check each flagged one by hand. On average, at most one check in ten should be wasted."'
          rule: '"bh"'
        solution: Wasted checks are false discoveries. Guarding against even one of them loses many real cases.
      - let:
          study: '"You have results on 8 benchmarks, and will publish each significant win. The chance of publishing even one false win must be at most 5%."'
          rule: '"holm"'
        solution: This needs family-wise control. All the p-values are in hand, so Holm gives it with more power than Bonferroni.
      - let:
          study: '"One metric, named in advance, decides a launch. Thirty more are charted, but no claim will rest on them. The chance of a false verdict of an effect must be at most 5%."'
          rule: '"none"'
        solution: Only one test can lead to a claim, so the other thirty call for no correction.
      - let:
          study: '"You will run 12 tests, one a month, and must act on each before the next begins. The chance of any false alarm in the year must be at most 5%."'
          rule: '"bonferroni"'
        solution: Holm cannot sort p-values that do not exist yet. Testing each at 0.05/12 needs only their number.

  - id: two-error-rates
    type: open
    tags: [false-discovery-rate, family-wise-error]
    lesson: false-discoveries
    cases:
      - prompt: |
          A team will publish claims that its model beats a rival on several of 15 benchmarks, and one
          false claim would be costly. It plans to use Benjamini–Hochberg at 0.05. Does that control the
          right error rate? What would you advise?
        answer: |
          No. Benjamini–Hochberg bounds the expected share of false claims. When several wins are real,
          the chance of at least one false claim can be well above 5%. The team should control that
          chance, the family-wise error rate, with Holm's procedure, and accept some loss of power.
        points:
          - Benjamini–Hochberg bounds the share of false claims, and not the chance of any
          - One costly false claim calls for the family-wise error rate
          - Use Holm or Bonferroni
      - prompt: |
          A team is shortlisting 2,000 features for cheap further trials, and expects about a hundred to
          be useful. It uses Holm's procedure at 0.05, and gets a list of three. Does that control the
          right error rate? What would you advise?
        answer: |
          No. Holm guards against even one dud, and misses most of the useful features to do so. Later
          trials will weed out duds, so it is enough to bound their expected share, the false discovery
          rate. Benjamini–Hochberg does that, and usually finds many more.
        points:
          - Guarding against any false alarm is needlessly strict here
          - A shortlist calls for the false discovery rate, by Benjamini–Hochberg
          - Tolerating a few false discoveries buys power
      - prompt: |
          A team tests 10,000 separate shops for odd refund rates, and an auditor takes a quick look at
          each one flagged. It uses Benjamini–Hochberg at 0.10. Of 150 flagged, 13 prove to be false
          alarms. Does that control the right error rate? What would you advise?
        answer: |
          Yes, and the team should carry on. Each flag is checked cheaply, so the share of wasted checks
          is what matters. Thirteen in 150 is about 9%, in line with a false discovery rate of 10%. The
          rule never promised a list with no false alarms.
        points:
          - The false discovery rate suits flags that are checked cheaply
          - About 9% false is in line with the promise, so nothing needs changing
