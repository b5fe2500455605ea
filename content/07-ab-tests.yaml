bank: ab-tests
title: A/B tests

lessons:
  - id: randomising
    title: What to randomise, and why
    needs: [samples/logs, intervals/standard-error]
    let:
      clicks: shuffle(concat(integers(0, 4, 4), integers(10, 18, 4)))
      rates: clicks / 20
      rate: mean(rates)
      by_user: sd(rates) / sqrt(8)
      by_view: sqrt(rate * (1 - rate) / 160)
    text: |
      An A/B test lets chance decide who gets the current product (A, the control) and who gets the
      change (B, the treatment). The two groups, or **arms**, then differ only by the change and by
      luck, even in traits that nobody measured. The standard error says how large the luck can be.
      The result speaks for the kinds of user who entered the test.

      The **unit of randomisation** is whatever the coin is tossed for: a request, a user, a company,
      a city. Choose one large enough to give each person a consistent experience, and compute the
      standard error from those units.

      The comparison also assumes no **interference**: one unit's arm must not affect another unit's
      outcome. If B's users take stock that A's would have bought, the gap overstates what a launch
      would gain. If they pass a benefit to friends in A, the gap understates it. The remedy is to
      randomise groups that seldom interact, such as teams or cities, at the price of fewer units.

      ## Worked example

      Eight users were randomised to one arm, and each viewed 20 pages. They clicked on
      {{ clicks }} of them. How precise is the arm's click rate?

      1. The coin was tossed for users, so make one value for each user. Their click rates are
         {{ rates }}.
      2. Those rates have a mean of {{ rate:.3f }} and an SD of {{ sd(rates):.4f }}.
      3. Dividing the SD by $\sqrt{8}$ gives a standard error of about {{ by_user:.3f }}.

      ## The usual mistake

      The log has 160 rows, and it is tempting to treat them as independent. The formula
      $\sqrt{p(1 - p)/160}$ gives {{ by_view:.3f }}, but the standard error over users is
      {{ by_user / by_view:.1f }} times that. One user's views are alike, so they partly repeat the
      same information. A test on the rows gives far too many false positives.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      clicks = np.array([{{ clicks }}])
      rates = clicks / 20  # one value for each randomised unit
      print(stats.sem(rates))  # {{ by_user:.3f }}
      ```

  - id: planning
    title: Metrics and sample size
    needs: [randomising, tests/reading-results]
    let:
      percent: pick([6, 8, 10, 12])
      middle: (percent + 0.5) / 100
      variance: middle * (1 - middle)
      by_hand: 2 * 2.8^2 * variance / 0.01^2
      size: sample_size_simple(variance, 0.01)
    text: |
      Before the test, name one **primary** metric, which decides it. **Secondary** metrics help to
      explain the result. **Guardrails**, such as crashes or latency, can veto a launch. Agree on
      the most harm that you will accept, which is the guardrail's **margin**. A confidence interval for
      the harm that lies wholly below it is a pass, and one wholly above it is a failure. Otherwise the
      matter is unsettled.

      Then choose $\delta$, the smallest **lift** (B minus A) worth acting on. Size the test so that
      this is its **minimum detectable effect** (MDE), the true effect that it detects with the
      planned power. For a two-sided $\alpha = 0.05$, a significant result needs 1.96 standard errors.
      To get there 80% of the time, the true effect must be 0.84 further out, at 2.80 standard errors.
      So each arm needs

      $$n = \frac{2 \times 2.80^2\,\sigma^2}{\delta^2}$$

      users, where $\sigma^2$ is the variance of one user's outcome. When traffic fixes $n$, turn the
      formula round: the MDE is $2.80\,\sigma\sqrt{2/n}$.

      ## Worked example

      A checkout converts {{ percent }}% of users, and a rise to {{ percent + 1 }}% is worth having.

      1. As a proportion, $\delta = 0.01$.
      2. For a rate, take $\sigma^2 = \bar p(1 - \bar p)$, with $\bar p$ midway between the two rates:
         ${{ middle }} \times {{ 1 - middle }} = {{ variance:.6f }}$.
      3. Each arm needs $2 \times 2.80^2 \times {{ variance:.6f }} / 0.01^2$, or about
         {{ by_hand:,.0f }} users.
      4. Since $n \propto 1/\delta^2$, half the effect takes about four times as many.

      ## The usual mistake

      The MDE is often read as a wall, below which nothing is detected and above which everything is.
      In fact power changes smoothly. A true lift equal to the MDE is missed one time in five. A lift
      of half the MDE is 1.40 standard errors, and reaches 1.96 with a chance of
      `normal_cdf(1.40 - 1.96)`, which is {{ normal_cdf(1.4 - 1.96):.0% }}.

      ## In Python

      The library does not round 2.80, so its answer is slightly larger.

      ```python
      import numpy as np
      from statsmodels.stats.power import NormalIndPower

      p = {{ middle }}
      effect = 0.01 / np.sqrt(p * (1 - p))  # delta, in SDs
      n = NormalIndPower().solve_power(effect, alpha=0.05, power=0.8)
      print(np.ceil(n))  # {{ size.n }}
      ```

  - id: lab-peeking
    title: 'Lab: one test, many tests, and peeking'
    needs: [planning, many-tests/family-wise]
    seed: 9
    knobs:
      n: {values: [1000, 2500, 5000, 12200, 25000], default: 5000, label: Users an arm}
      lift: {values: [0, 0.5, 1, 2], default: 1, label: True lift in points}
      looks: {values: [1, 2, 5, 10, 20, 40], default: 40, label: Looks in 40 days}
      alpha: {values: [0.005, 0.01, 0.05, 0.1], default: 0.05, label: Significance level}
    let:
      rate_a: 0.08
      rate_b: rate_a + lift / 100
      critical: normal_quantile(1 - alpha / 2)
      a: binomial(n, rate_a)
      b: binomial(n, rate_b)
      test: two_proportion_z(a, n, b, n, conf=1 - alpha)
      null_a: binomial(n, rate_a, 500)
      null_b: binomial(n, rate_a, 500)
      null_z: (null_b - null_a) / sqrt((null_a + null_b) * (1 - (null_a + null_b) / (2 * n)))
      false_positives: sum(abs(null_z) > critical)
      rerun_a: binomial(n, rate_a, 2000)
      rerun_b: binomial(n, rate_b, 2000)
      rerun_z: (rerun_b - rerun_a) / sqrt((rerun_a + rerun_b) * (1 - (rerun_a + rerun_b) / (2 * n)))
      power: mean(abs(rerun_z) > critical)
      daily_a: binomial(500, rate_a, [2000, 40])
      daily_b: binomial(500, rate_a, [2000, 40])
      days: arange(1, looks + 1) * 40 / looks
      seen_a: cumsum(daily_a)[:, days - 1]
      seen_b: cumsum(daily_b)[:, days - 1]
      seen_z: (seen_b - seen_a) / sqrt((seen_a + seen_b) * (1 - (seen_a + seen_b) / (1000 * days)))
      stopped: mean(transpose(cumsum(abs(seen_z) > critical) > 0))
      any_look: stopped[-1]
      last_look: mean(abs(seen_z[:, -1]) > critical)
    text: |
      A test promises a false-positive rate of $\alpha$ for one look at a size chosen in advance, its
      **fixed horizon**. **Peeking** means testing again and again as data arrive, and stopping at the
      first $p < \alpha$. To see what that does, this lab simulates **A/A tests**, whose arms are
      identical, so that every significant result is false.

      ## Worked example

      1. **One test.** A truly converts {{ rate_a:.1% }} of users and B {{ rate_b:.1% }}. With
         {{ n:,d }} users an arm, this run saw {{ test.p1:.2% }} and {{ test.p2:.2% }}: z is
         {{ test.z:.2f }} and p is {{ "under 0.0001" if test.p < 0.0001 else text(test.p, ".4f") }}. The
         {{ 100 * (1 - alpha) }}% interval for B minus A is {{ 100 * test.ci[0]:.2f }} to
         {{ 100 * test.ci[1]:.2f }} points.
      2. **Many tests.** Of 500 A/A tests, {{ false_positives }} came out significant; $\alpha$ predicts
         {{ 500 * alpha }}. Of 2,000 reruns of the test above, {{ power:.1% }} did. That estimates
         {{ "its power" if lift > 0 else "the false-positive rate again, since the lift is 0" }}.
      3. **Peeking.** Now 2,000 A/A tests each add 500 users an arm daily for 40 days. Judged only on
         day 40, {{ last_look:.1% }} are significant. With {{ looks }}
         {{ "look" if looks == 1 else "evenly spaced looks" }}, stopping at the first $p < \alpha$,
         {{ any_look:.1% }} are. Every look is a chance for noise to cross the line, in either
         direction: about half of these false positives favour B.

      {{ line(concat(0, repeat(days, 2)), 100 * repeat(concat(0, stopped), 2)[:-1], x_label="day", y_label="A/A tests declared significant so far (%)") + rule(y=100 * alpha, label="α") }}

      Try these:

      - At $\alpha = 0.05$ and a lift of 1 point, find the users needed for about 80% power.
      - Raise the looks from 1 to 40. Does doubling them double the false positives?
      - With 40 looks, find the $\alpha$ that brings the false positives near 5%.

      ## The usual mistake

      Running on after a near miss feels more careful than stopping early, but it is peeking too. In
      both, the results decide when the test ends. Watching a dashboard does no harm if nothing that
      you see there can change the decision.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      rng = np.random.default_rng(0)
      looks, alpha = {{ looks }}, {{ alpha }}
      step = 20_000 // looks  # users an arm between looks
      a, b = rng.binomial(step, 0.08, (2, 2000, looks)).cumsum(axis=2)
      n = step * np.arange(1, looks + 1)
      z = (b - a) / np.sqrt((a + b) * (1 - (a + b) / (2 * n)))
      significant = 2 * stats.norm.sf(abs(z)) < alpha
      print(significant.any(axis=1).mean())  # about {{ any_look:.2f }} ± 0.06
      ```

  - id: sequential
    title: Tests that allow looking
    needs: [lab-peeking, estimators/likelihood]
    let:
      wins: integers(28, 34)
      losses: 50 - wins
      llr: wins * log(1.2) + losses * log(0.8)
    text: |
      A sequential test is built to be checked as data arrive. Wald's **sequential probability ratio
      test** (SPRT) weighs a null rate $p_0$ against a rate $p_1$. Its **likelihood ratio** $\Lambda$ is
      the chance of the data under $p_1$, divided by their chance under $p_0$. After $s$ successes and
      $f$ failures,

      $$\ln \Lambda = s \ln\frac{p_1}{p_0} + f \ln\frac{1 - p_1}{1 - p_0}$$

      Stop for $p_1$ once this reaches $\ln((1 - \beta)/\alpha)$, and for $p_0$ once it falls to
      $\ln(\beta/(1 - \alpha))$. In between, continue. That holds false positives to about $\alpha$ or
      less, and misses to about $\beta$ or less when the true rate is $p_1$. A smaller gain is missed more
      often.

      Under the null, the chance that $\Lambda$ ever reaches $1/\alpha$ is at most $\alpha$. So 1
      divided by the largest $\Lambda$ so far, capped at 1, is an **always-valid p-value**: you may
      stop whenever you like. You must choose $p_1$ before you see the data, and the test looks for
      effects only on that side of $p_0$. In practice, $\Lambda$ is often averaged over many possible effects.

      ## Worked example

      Users pick between two models' answers. You weigh a win rate of 0.5 for the new model against
      0.6, with $\alpha = 0.05$ and $\beta = 0.2$. At the first look it has {{ wins }} wins and
      {{ losses }} losses.

      1. The boundaries are $\ln(0.2/0.95) = -1.56$ and $\ln(0.8/0.05) = 2.77$.
      2. The log ratio is ${{ wins }} \ln(0.6/0.5) + {{ losses }} \ln(0.4/0.5) = {{ llr:.3f }}$.
      3. That lies between the boundaries, so the test continues.
      4. $\Lambda$ itself is about {{ exp(llr):.2f }}, so the always-valid p-value is about
         {{ exp(-llr):.2f }}. It falls to 0.05 only if $\Lambda$ reaches 20.

      ## The usual mistake

      The freedom to look is often taken to be free. But one $\alpha$ must now cover every look, so
      each demands stronger evidence. With the same $\alpha$ and the same limit on users, a sequential
      test has less power than a fixed-horizon test of the same question. It gains by stopping early when
      the effect is large. But it is likeliest to stop while luck is on the winner's side, so early wins
      overstate the effect on average, and most of all when the true effect is small.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      null, alternative = stats.binom.logpmf({{ wins }}, 50, [0.5, 0.6])
      log_ratio = alternative - null
      print(log_ratio)  # {{ llr:.3f }}

      # After more looks, use the largest log ratio so far.
      print(min(1, np.exp(-log_ratio)))  # {{ exp(-llr):.2f }}
      ```

  - id: cuped
    title: Less noise with CUPED
    needs: [planning]
    seed: 1
    let:
      arm: repeat([0, 1], 4)
      before: '[30, 44, 52, 62, 36, 46, 58, 68] + integers(-2, 3, 8)'
      during: round(8 + 0.8 * before + 4 * arm + shuffle([-9, -6, -4, -1, 1, 4, 6, 9]))
      fit: cuped(before, during, arm)
      lead: mean(before[4:]) - mean(before[:4])
    text: |
      Much of the noise in a metric $Y$ is just that users differ, as they did before the test.
      **CUPED** (controlled experiments using pre-experiment data) subtracts the part that an earlier
      measurement $X$, the **covariate**, predicts:

      $$Y' = Y - \theta\,(X - \bar X)$$

      Here $\theta = \text{cov}(X, Y)/\text{var}(X)$, computed once from both arms together. The
      **covariance** multiplies each user's two deviations from the means, adds these products, and
      divides by $n - 1$. Divided by both SDs it is the **correlation** $\rho$, between −1 and 1. In the
      scratchpad they are `cov` and `corr`.

      The adjustment removes a share $\rho^2$ of the variance, and so of the users needed. The
      estimated effect becomes the arms' gap in $Y$ minus $\theta$ times their gap in $X$.
      Randomisation makes the gap in $X$ zero on average, so what is removed is luck.

      ## Worked example

      These are eight users' minutes of use. A real test needs far more users to estimate $\theta$.

      {{ table(repeat(["A", "B"], 4), before, during, headers=["Arm", "X, before", "Y, during"]) }}

      1. The covariance is {{ cov(before, during):.2f }} and the variance of $X$ is
         {{ var(before):.2f }}, so $\theta$ is about {{ fit.theta:.3f }}.
      2. The correlation is {{ corr(before, during):.3f }}. Squaring it shows that about
         {{ fit.variance_reduction:.0% }} of the variance goes.
      3. B minus A is {{ fit.diff_raw }} during the test, but it was already {{ lead }} before.
      4. The adjusted effect is
         ${{ fit.diff_raw }} - {{ fit.theta:.3f }} \times {{ lead }} \approx {{ fit.diff_adjusted:.1f }}$ minutes.

      ## The usual mistake

      A covariate measured during the test often has the highest correlation, which makes it tempting.
      But the treatment can change it, and the adjustment then subtracts part of the effect itself.
      Use only what was fixed before assignment.

      ## In Python

      ```python
      import numpy as np

      x = np.array([{{ before }}])
      y = np.array([{{ during }}])
      in_b = np.repeat([False, True], 4)

      theta = np.cov(x, y)[0, 1] / x.var(ddof=1)
      adjusted = y - theta * (x - x.mean())
      print(theta)  # {{ fit.theta:.3f }}
      print(adjusted[in_b].mean() - adjusted[~in_b].mean())  # {{ fit.diff_adjusted:.1f }}
      ```

  - id: sample-ratio
    title: Sample ratio mismatch
    needs: [randomising, tests/p-values, counts/goodness-of-fit]
    let:
      excess: 50 * integers(11, 14)
      a: 50000 + excess
      b: 50000 - excess
      check: srm_chi_square([a, b], [0.5, 0.5])
    text: |
      Before reading any metric, count the users. If the arms' sizes are further from the planned split
      than chance allows, the test has a **sample ratio mismatch** (SRM). The **chi-square statistic**
      compares each arm's observed count $O$ with the count $E$ that the plan expects from the same
      total:

      $$\chi^2 = \sum \frac{(O - E)^2}{E}$$

      With two arms it has one degree of freedom, and its p-value is `1 - chi2_cdf(x, 1)`. The check
      runs on every test, so the alarm is usually strict: $p < 0.001$, which is $\chi^2 > 10.83$. Some
      libraries shrink each gap a little, to allow for counts being whole numbers. This course leaves
      out that **continuity correction**.

      Unequal arms are no problem when they are planned. The trouble with a mismatch is that something
      has chosen who is counted: a crash before logging, a slow redirect, a bot filter.

      ## Worked example

      A 50:50 test logs {{ a:,d }} users in A and {{ b:,d }} in B.

      1. The total is 100,000, so the plan expects 50,000 in each arm.
      2. Each arm is out by {{ excess }}, so $\chi^2 = 2 \times {{ excess }}^2/50000 = {{ check.chi2:.1f }}$.
      3. That is over 10.83, and $p = {{ check.p:.5f }}$. A share of {{ a / 100000:.2% }} looks
         harmless, but at this size it is very unlikely to be luck.

      ## The usual mistake

      It is tempting to trim the larger arm at random and carry on. That evens the counts, but the
      missing users are seldom typical. An arm that loses unlikely buyers looks better than it is, and
      one that loses keen buyers looks worse. Find the cause, and unless the loss proves to be
      unrelated to the outcome, fix it and rerun.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      counts = np.array([{{ a }}, {{ b }}])
      plan = np.array([0.5, 0.5])
      test = stats.chisquare(counts, counts.sum() * plan)
      print(test.statistic)  # {{ check.chi2:.1f }}
      print(test.pvalue)  # {{ check.p:.5f }}
      ```

  - id: time-and-segments
    title: Novelty, seasons and segments
    needs: [planning, many-tests/p-hacking]
    let:
      a_users: '[13500, 2500]'
      b_users: '[1500, 2500]'
      a_percent: '[2 * integers(6, 8), integers(3, 6)]'
      gaps: '[1, integers(2, 4)]'
      b_percent: a_percent + gaps
      a_won: a_users * a_percent / 100
      b_won: b_users * b_percent / 100
      effect: 0.75 * gaps[0] + 0.25 * gaps[1]
    text: |
      A test measures the effect on these users in these weeks. A launch lasts longer.

      **Novelty.** People try a thing because it is new, and the lift fades. The reverse also happens:
      they stumble over a change, then learn it. Plot the lift against days since each user first met
      the change, and see where it settles.

      **Seasonality.** Arms that run side by side share every holiday and weekend, so the comparison is
      fair. But the effect itself may differ at other times. Run for whole weeks, and be wary of
      unusual ones.

      **Simpson's paradox.** A **segment** is a group of users, such as those on phones. If B's share of
      traffic differs between segments or periods, the totals compare different mixes of users. B can
      then lead in every segment and trail in total.

      ## Worked example

      B had 10% of new users in a busy week, and 50% in a quiet one.

      {{ table(["Busy", "Quiet"], a_users, a_percent, b_users, b_percent, headers=["Week", "A users", "A converted (%)", "B users", "B converted (%)"]) }}

      1. Compare the arms within each week. B minus A, in points, is {{ gaps[0] }} in the busy week and
         {{ gaps[1] }} in the quiet one.
      2. Weight each week by its share of all users, from both arms. The busy week has 15,000 of
         20,000, so the weights are 0.75 and 0.25.
      3. The average effect on these users is
         $0.75 \times {{ gaps[0] }} + 0.25 \times {{ gaps[1] }} = {{ effect }}$ points. A plain average
         of the two gaps would give the quiet week too much say.

      ## The usual mistake

      Pooling the weeks gives {{ sum(a_won) / sum(a_users):.1% }} for A and
      {{ sum(b_won) / sum(b_users):.1% }} for B, so B seems to lose. Most of its users simply came in
      the week when few people bought. Pooling is safe when the split stays constant, even if it is
      not 50:50.

      ## In Python

      ```python
      import numpy as np

      a_won, a_users = np.array([{{ a_won }}]), np.array([{{ a_users }}])
      b_won, b_users = np.array([{{ b_won }}]), np.array([{{ b_users }}])
      gaps = 100 * (b_won / b_users - a_won / a_users)
      print(np.average(gaps, weights=a_users + b_users))  # {{ effect:.2f }}
      ```

questions:
  - id: why-randomise
    type: choice
    tags: [randomisation]
    lesson: randomising
    choices:
      - text: The arms may differ in ways that the standard error does not allow for
        correct: flaw == "assignment"
        why: This is the danger when anything but chance decides the arms. A coin balances all traits on average, recorded or not.
      - text: The gap is small enough to have come from the luck of the draw
        correct: flaw == "luck"
        why: Random arms still differ by luck. That is a fair objection when the gap is within about two standard errors of zero.
      - text: The people in the test may respond unlike those in the claim
        correct: flaw == "reach"
        why: Randomising makes the arms comparable with each other. This objection applies when the claim is about people who never entered the test.
      - text: There is no such weakness, and the evidence supports the claim
        correct: flaw == "none"
        why: This needs arms chosen by chance, a gap well beyond luck, and a claim about the kind of people tested.
    cases:
      - let: {flaw: '"assignment"'}
        prompt: |
          Each user who opted in to a new ranker is matched, on country, device and tenure, with one
          who did not. The first group clicks 4 points more often, with a standard error of 0.5. The
          report says that the ranker raised clicks for those who opted in. What is its main weakness,
          if any?
        solution: Matching balances only the traits that were matched. Whatever made people opt in, such as keenness, may also make them click.
      - let: {flaw: '"none"'}
        prompt: |
          A coin gives each of a shop's customers the old or the new search page. Nobody recorded their
          incomes, which strongly affect buying. The new page converts 3 points better, with a standard
          error of 0.4. The report says that it helped the shop's customers. What is its main weakness,
          if any?
        solution: The coin ignores income, so any imbalance in income is luck, which the standard error allows for. The gap is over seven standard errors.
      - let: {flaw: '"luck"'}
        prompt: |
          A coin gives each of an app's subscribers the old or the new reminder. Renewal is 2 points
          higher with the new one, with a standard error of 1.8. The report says that, as the test was
          randomised, the reminder must have helped these subscribers. What is its main weakness, if any?
        solution: Randomising leaves two explanations, the reminder and luck. A gap of 1.1 standard errors does not rule out luck.
      - let: {flaw: '"reach"'}
        prompt: |
          A coin gives each of a firm's own engineers the old or the new settings page. They finish 9
          points more tasks with the new one, with a standard error of 1.5. The report says that the
          page will help the public. What is its main weakness, if any?
        solution: The test shows that the page helps these engineers. Random assignment does not make them a sample of the public.
      - let: {flaw: '"assignment"'}
        prompt: |
          A news site shows its old layout to all who visit before noon, and a new one to all who visit
          later. The later visitors read 40 seconds longer, with a standard error of 3. The report says
          that the layout made them read longer. What is its main weakness, if any?
        solution: The clock chose the arms. Evening readers may stay longer under any layout, and more visitors do not remove that bias.
      - let: {flaw: '"none"'}
        prompt: |
          A coin gives each of a game's 40,000 new players the old or the new tutorial. Phones make up
          50.1% of one arm and 50.5% of the other. The new tutorial keeps 5 points more players, with a
          standard error of 0.5. The report says that it helped these new players. What is its main
          weakness, if any?
        solution: Random arms are never exactly alike. Small chance imbalances are the luck that the standard error measures, and this gap is ten times that.

  - id: unit-of-analysis
    type: choice
    tags: [randomisation, standard-error]
    lesson: randomising
    shuffle: false
    choices:
      - text: It is too small, so false positives exceed $\alpha$
        correct: error == "small"
        why: This happens when rows from one randomised unit are alike, yet are counted as independent.
      - text: It is about right, so false positives are near $\alpha$
        correct: error == "right"
        why: This holds when each randomised unit gives one value, and $n$ counts those units.
      - text: It is too large, so real effects are missed more often
        correct: error == "large"
        why: This happens when the SD of single units is divided by the root of a count far below the number of independent units.
    cases:
      - let: {error: '"small"'}
        prompt: |
          A test randomises 4,000 users, who make 120,000 page views. Some users click on most pages
          and others on almost none. The analysis runs a two-proportion z-test on the page views. How
          good is its standard error?
        solution: The coin was tossed 4,000 times, and one user's views share one set of habits. Compute the standard error over users.
      - let: {error: '"right"'}
        prompt: |
          A test randomises 60 cities of similar size, with two million riders between them. The
          analysis takes each city's trips per rider, and runs Welch's t-test on those 60 values. How
          good is its standard error?
        solution: Cities were randomised, and each gives one value. The many riders make each value steadier, but there are still only 60 units.
      - let: {error: '"large"'}
        prompt: |
          A test randomises 50,000 unrelated shoppers, one by one, over 14 days. For each arm, the
          analysis takes the SD of single shoppers' spending and divides it by $\sqrt{14}$, the root of
          the number of days. How good is its standard error?
        solution: Each arm has about 25,000 independent shoppers, so their SD should be divided by the root of that. The days were not the units.
      - let: {error: '"small"'}
        prompt: |
          A test randomises 80 companies, with 9,000 staff between them. Colleagues tend to use the
          product in the same way. The analysis takes one value for each person, and runs Welch's t-test
          on those 9,000 values. How good is its standard error?
        solution: One row a person is not enough when companies were randomised. Colleagues share an arm and their habits, so compute the standard error over companies.
      - let: {error: '"right"'}
        prompt: |
          A test randomises 30,000 users, who have 400,000 sessions. One user's sessions are much alike.
          The analysis notes whether each user ever bought, and runs a two-proportion z-test on the
          users. How good is its standard error?
        solution: Each randomised user gives one value, so the likeness of their sessions does no harm.

  - id: shared-drivers
    type: open
    tags: [interference, randomisation]
    lesson: randomising
    cases:
      - prompt: |
          A taxi app gives a discount to a random half of its riders in one city, where drivers are
          scarce. They complete 12% more trips than the other half. Is that what a discount for everyone
          would gain? Say why, and how you would design the test.
        answer: |
          Probably not. The arms share the same drivers, so the discounted riders' extra trips partly
          come out of the control arm's. That interference widens the gap, and at launch there is no
          control arm left to take drivers from. Randomise whole cities, or blocks of time within a
          city, so that the arms do not compete.
        points:
          - The arms compete for drivers, so treating one lowers the other's trips
          - The gap therefore overstates the effect of a full launch
          - Randomise larger units that seldom interact, such as cities or blocks of time
      - prompt: |
          A chat tool for teams gives a random half of its users a quicker way to start conversations.
          They send 3% more messages than the other half, many of whom are their teammates. Is that what
          a launch to everyone would gain? Say why, and how you would design the test.
        answer: |
          Probably not. Teammates in the control arm reply to the extra conversations, so their messages
          rise too. That interference narrows the gap, and a launch is likely to gain more than 3%.
          Randomise whole teams, and compute the standard error over teams.
        points:
          - Treated users draw extra messages from teammates in the control arm
          - The gap therefore understates the effect of a full launch
          - Randomise whole teams or companies
      - prompt: |
          An offline reading app gives a random half of its users a clearer font. Readers have no contact
          with each other and share no resources. The treated half reads 4% longer. A colleague says that
          only randomising whole countries could give a fair result. Do you agree, and what would that
          design cost?
        answer: |
          No. One reader's font cannot affect another's reading, so there is no interference, and
          randomising users is fair. Randomising countries would leave only a few dozen units, which
          differ a good deal, so the standard error would be far larger for no gain.
        points:
          - One reader's arm does not affect another's outcome, so randomising users is fair
          - Randomising countries gives far fewer units, and so a larger standard error

  - id: metric-roles
    type: choice
    tags: [ab-metrics]
    lesson: planning
    shuffle: false
    choices:
      - text: The primary metric
        correct: role == "primary"
        why: The primary metric measures what the change is for, and decides whether it worked.
      - text: A secondary metric
        correct: role == "secondary"
        why: A secondary metric helps to explain the result. It can neither win the test nor veto the launch.
      - text: A guardrail metric
        correct: role == "guardrail"
        why: A guardrail cannot win the test, but harm beyond its margin vetoes the launch.
    cases:
      - let: {role: '"guardrail"'}
        prompt: |
          A larger recommendation model is meant to raise purchases. You will not ship it if it slows the
          page by more than 50 ms, whatever it sells. You also track clicks, to see how it works. What
          role should the plan give to load time?
        solution: Purchases are primary and clicks are secondary. Load time has a veto, but a faster page is not the goal.
      - let: {role: '"primary"'}
        prompt: |
          A new image format is meant to make pages load sooner. Purchases matter most to the firm, so
          you will not ship it if they fall by more than 1%, though you expect no change in them. What
          role should the plan give to load time?
        solution: Load time says whether this change worked. Purchases matter more to the firm, but in this test they are a guardrail.
      - let: {role: '"secondary"'}
        prompt: |
          A shorter sign-up form will ship if more people finish it, unless fraud rises too far. If it
          wins, you would like to know whether that is because it loads sooner or because it asks less.
          What role should the plan give to load time?
        solution: Finished sign-ups are primary and fraud is a guardrail. Load time only helps to explain the result.
      - let: {role: '"guardrail"'}
        prompt: |
          A help bot is meant to cut the number of support tickets. Fewer tickets are no use if customers
          give up and leave, so a rise of over 0.2 points in cancellations will stop the launch. What role
          should the plan give to cancellations?
        solution: Tickets are primary. Cancellations need not improve, but they must be shown to stay within the margin.
      - let: {role: '"secondary"'}
        prompt: |
          A new search page will ship if it raises bookings without raising errors. Its designer expects
          it to work by getting more people to use filters, and will be proud if they do. What role
          should the plan give to the use of filters?
        solution: Bookings decide the test and errors can veto it. The use of filters only checks the designer's account of how it works.
      - let: {role: '"primary"'}
        prompt: |
          An offer to pause a subscription is meant to stop people from cancelling. You will also count
          how many open the offer, and will drop it if complaints rise too far. What role should the plan
          give to cancellations?
        solution: Cancellations are what the offer is for. Openings are secondary, and complaints are a guardrail.

  - id: users-needed
    type: parts
    tags: [sample-size]
    lesson: planning
    let:
      percent: pick([4, 5, 6, 8, 10, 12, 15, 20])
      points: pick([0.5, 1] if percent < 8 else [1, 1.5, 2])
      p1: percent / 100
      p2: (percent + points) / 100
      middle: (p1 + p2) / 2
      size: sample_size_simple(middle * (1 - middle), p2 - p1)
      weekly: round(2 * size.n_raw / uniform(1.2, 5.8), -2)
      span: 2 * size.n / weekly
    require:
      - 0.15 < span % 1 < 0.85
    data: [p1, p2, weekly]
    prompt: |
      A checkout converts {{ percent }}% of users. You want 80% power to detect a rise to
      {{ percent + points }}%, in a two-sided test at $\alpha = 0.05$. Each week {{ weekly:,d }} new
      users enter the test, split equally between two arms.
    parts:
      - id: n
        type: numeric
        prompt: |
          How many users does each arm need? Use the normal approximation, with variance
          $\bar p(1 - \bar p)$ at the midpoint of the two rates.
        answer: size.n
        mistakes:
          - name: no allowance for power
            answer: 2 * 1.96^2 * middle * (1 - middle) / (p2 - p1)^2
            why: That leaves out the 0.84 for power. Such a test would detect the rise only half the time.
      - id: weeks
        type: numeric
        prompt: For how many whole weeks must the test run?
        answer: ceil(span)
        kind: count
        follow: ceil(2 * n / weekly)
        mistakes:
          - name: one arm for both
            answer: ceil(span / 2)
            why: That fills only one arm. The weekly users are shared between two.
          - name: rounded down
            answer: floor(span)
            why: That stops short of the users needed. Round up.
    hints:
      - Each arm needs $2\,(1.96 + 0.84)^2\,\sigma^2/\delta^2$ users, with the rates written as proportions.
      - Both arms must be filled from the same weekly traffic.
    solution: |
      With $\bar p = {{ middle }}$ and $\delta = {{ p2 - p1 }}$,

      $$n = \frac{2 \times (1.96 + 0.84)^2 \times {{ middle }} \times {{ 1 - middle }}}{{{ p2 - p1 }}^2}$$

      which rounds up to {{ ceil(2 * 2.8^2 * middle * (1 - middle) / (p2 - p1)^2):,d }} an arm, or
      {{ size.n:,d }} with unrounded z values. Two arms take {{ span:.2f }} weeks to fill, so run for
      {{ ceil(span) }}. At the size computed, a real rise of this much is still missed one time in five.

  - id: smaller-effect
    type: numeric
    tags: [sample-size, mde]
    lesson: planning
    let:
      n: 100 * integers(20, 200)
      old: pick([2, 3, 4, 5, 6])
      new: pick([1, 1.5, 2, 2.5, 3, 4, 5, 8])
      needed: n * (old / new)^2
    require:
      - 1.3 < max(old / new, new / old) <= 4
    data: [n, old, new]
    prompt: |
      With {{ n:,d }} users an arm, a test of mean watch time has a minimum detectable effect of
      {{ old }}%. How many users an arm would make it {{ new }}%, with the same variance, power and
      $\alpha$?
    answer: ceil(needed)
    kind: sample_size
    mistakes:
      - name: ratio not squared
        answer: n * old / new
        why: That takes $n \propto 1/\delta$. The standard error falls only as $1/\sqrt{n}$, so square the ratio.
      - name: ratio upside down
        answer: n * (new / old)^2
        why: The ratio is upside down. A smaller effect needs more users, and a larger one fewer.
    hints:
      - In the sample size formula only $\delta$ changes. To what power is it raised?
    solution: |
      Since $n \propto 1/\delta^2$, multiply {{ n:,d }} by $({{ old }}/{{ new }})^2$ and round up, to get
      {{ ceil(needed):,d }} users an arm.
      {{ "Small effects are disproportionately costly to detect." if new < old else "Settling for a larger effect saves many users, but smaller gains will more often be missed." }}

  - id: what-mde-means
    type: choice
    tags: [mde, power]
    lesson: planning
    let:
      mde: pick([1, 2, 3, 4])
      lift: share * mde
    prompt: |
      A test is sized for a minimum detectable effect of {{ mde:.1f }} points, with 80% power at a
      two-sided $\alpha = 0.05$. Suppose that the true lift is {{ lift:.1f }} points. How often does such
      a test come out significant?
    shuffle: false
    choices:
      - text: About 5% of the time
        correct: share == 0
        why: That is $\alpha$, the rate when the true lift is zero. Any real lift is detected more often, even one below the MDE.
      - text: About 30% of the time
        correct: share == 0.5
        why: That is the power at half the MDE, where the true lift is 1.40 standard errors.
      - text: About 50% of the time
        correct: share == 0.7
        why: That is the power at 0.7 of the MDE, where the true lift sits right on the line of 1.96 standard errors.
      - text: About 80% of the time
        correct: share == 1
        why: That is the planned power, which applies when the true lift equals the MDE.
      - text: About 99% of the time
        correct: share == 1.5
        why: That is the power at one and a half times the MDE, where the true lift is 4.20 standard errors.
    hints:
      - The MDE is 2.80 standard errors, and significance needs 1.96. How many standard errors is the true lift?
    solution: |
      The MDE is 2.80 standard errors, so the true lift is
      $2.80 \times {{ lift }}/{{ mde }} = {{ 2.8 * share:.2f }}$ of them. The observed z is normal about
      that value with an SD of 1, so it falls beyond ±1.96 in
      {{ normal_cdf(2.8 * share - 1.96) + normal_cdf(-2.8 * share - 1.96):.0% }} of tests.
    cases:
      - let: {share: 1}
      - let: {share: 0.5}
      - let: {share: 1.5}
      - let: {share: 0}
      - let: {share: 0.7}

  - id: detectable-effect
    type: numeric
    tags: [mde]
    lesson: planning
    let:
      spend: integers(12, 40)
      sigma: round(spend * uniform(1.5, 3))
      total: 2000 * integers(4, 40)
      se: sigma * sqrt(4 / total)
      mde: (normal_quantile(0.975) + normal_quantile(0.8)) * se
    data: [spend, sigma, total]
    prompt: |
      Spending per user has a mean of £{{ spend }} and an SD of £{{ sigma }}. You can have
      {{ total:,d }} users in all, split equally between two arms. What is the minimum detectable
      change in the mean, in pounds, for 80% power and a two-sided $\alpha = 0.05$?
    answer: mde
    unit: £
    decimals: 2
    mistakes:
      - name: MDE 30% too small
        answer: (mde / sqrt(2) + 1.96 * se) / 2
        why: |
          That is about 30% too small, which two slips can cause. The standard error is
          $\sigma\sqrt{2/n}$ with $n$ the size of one arm, and 80% power takes 2.80 of them, not 1.96.
    hints:
      - Start from the standard error of the difference between the two arms' means.
      - The effect must clear 1.96 standard errors with 0.84 to spare.
    solution: |
      Each arm has {{ total / 2:,d }} users, so the difference has a standard error of
      ${{ sigma }}\sqrt{2/{{ total / 2 }}} = {{ se:.4f }}$. The MDE is 2.80 times that, about
      £{{ 2.8 * round(se, 4):.2f }}, or {{ mde / spend:.1% }} of mean spending. If the change could not plausibly do
      that much, the test is too small.

  - id: secondary-win
    type: open
    tags: [ab-metrics, multiple-testing]
    lesson: planning
    cases:
      - prompt: |
          A test's primary metric, purchases, shows no significant change. One of its 15 secondary
          metrics, items saved for later, rose with $p = 0.03$. The team wants to report a win on that.
          What do you tell them?
        answer: |
          Among 15 metrics, one p-value of 0.03 is unremarkable even if the change does nothing, and
          choosing the metric after seeing the results voids the 5% error rate. By the rule agreed in
          advance, this test did not show a win. If saved items matter, make them the primary metric of
          a new test.
        points:
          - With 15 metrics, a small p-value is quite likely by chance
          - The primary metric, named in advance, decides the test
          - The secondary result is a lead, to be confirmed on new data
      - prompt: |
          A test's primary metric, named in advance, rose with $p = 0.01$, and its guardrails passed. The
          report also lists 15 secondary metrics. A reviewer says that 16 metrics call for a threshold of
          0.05/16, so there is no win. What do you tell the reviewer?
        answer: |
          The win stands. Only the primary metric could have produced a win, so noise had one chance and
          not 16, and the threshold stays at 0.05. The secondary metrics only help to explain the result.
          A correction is needed when any of several metrics may be claimed as the win.
        points:
          - The win stands, because one metric was named in advance to decide the test
          - A correction is for when any of several metrics could be claimed as a win
      - prompt: |
          A test's primary metric, sign-ups, rose with $p < 0.001$. A guardrail allows load time to rise
          by 50 ms, and the 95% interval for its rise is 70 to 110 ms. The team says that the primary
          metric decides, and wants to ship. What do you tell them?
        answer: |
          The primary metric shows that the change raises sign-ups, but a guardrail has a veto. Its whole
          interval lies above the agreed margin, so it has failed. By the plan, the change does not ship:
          make it faster and test it again.
        points:
          - The whole interval is above the margin, so the guardrail has failed
          - A failed guardrail vetoes the launch, even when the primary metric wins

  - id: guardrail-interval
    type: parts
    tags: [ab-metrics, intervals]
    lesson: planning
    let:
      n: 1000 * integers(15, 41)
      a: binomial(n, uniform(0.02, 0.04))
      margin: pick([0.4, 0.5, 0.6])
      offset: pick([-uniform(2.3, 3.3), uniform(-1.5, 1.5), uniform(2.4, 3.3)])
      b: round(a + n * margin / 100 + offset * sqrt(2 * a + n * margin / 100))
      test: two_proportion_z(a, n, b, n)
      ends: 100 * test.ci
    require:
      - min(abs(ends - margin)) > 0.03
    data: [n, a, b, margin]
    prompt: |
      A guardrail says that a release may raise the share of users who meet an error by at most
      {{ margin }} percentage points. With {{ n:,d }} users in each arm, {{ a:,d }} met an error in A
      and {{ b:,d }} in B, the new release.
    parts:
      - id: ci
        type: numeric
        prompt: Give the 95% interval for B minus A in percentage points, using the unpooled standard error.
        answer: ends
        unit: percentage points
      - id: verdict
        type: choice
        prompt: What does the interval say about the guardrail?
        shuffle: false
        choices:
          - text: 'It passes: any rise is shown to be under the margin'
            correct: ends[1] < margin
            follow: ci[1] < margin
            why: This needs the whole interval to lie below the margin.
          - text: 'It is unsettled: the data fit either side of the margin'
            correct: ends[0] <= margin <= ends[1]
            follow: ci[0] <= margin <= ci[1]
            why: This holds when the margin lies inside the interval.
          - text: 'It fails: the rise is shown to be over the margin'
            correct: ends[0] > margin
            follow: ci[0] > margin
            why: This needs the whole interval to lie above the margin.
    hints:
      - Each arm adds $p(1 - p)/n$ to the variance of the difference.
      - Compare the ends of the interval with the margin, not with zero.
    solution: |
      The rates are {{ test.p1:.3% }} and {{ test.p2:.3% }}, a difference of
      {{ 100 * test.diff:.4f }} points with a standard error of {{ 100 * test.se_unpooled:.4f }}. Going
      1.96 standard errors each way gives about {{ ends[0]:.3f }} to {{ ends[1]:.3f }}. The margin of
      {{ margin }} lies
      {{ "above that, so harm beyond the margin is ruled out" if ends[1] < margin else "below that, so the release does more harm than was allowed" if ends[0] > margin else "inside that, so the release has not been shown to be safe, nor to break the limit" }}.

  - id: forty-looks
    type: choice
    tags: [peeking]
    lesson: lab-peeking
    shuffle: false
    choices:
      - text: About 1 time in 40
        correct: not stops and not either
        why: That is 2.5%, the chance that one look, fixed in advance, gives a false positive in one named direction.
      - text: About 1 time in 20
        correct: not stops and either
        why: That is 5%, the chance that one look, fixed in advance, gives a false positive in either direction.
      - text: About 3 times in 20
        correct: stops and not either
        why: That is 15%, the chance that stopping at any of 40 looks gives a false positive in one named direction.
      - text: About 3 times in 10
        correct: stops and either
        why: That is 30%, the chance that stopping at any of 40 looks gives a false positive in either direction.
    hints:
      - Count the looks that can end the test, and the directions that the question asks about.
    cases:
      - let: {stops: true, either: false}
        prompt: |
          A change has no effect at all. You run a two-sided test on the accumulated data every day for
          40 days, and stop at the first $p < 0.05$. How often do you end by declaring B the winner?
        solution: Forty looks give about 30% false positives. Noise has no favourite, so half of them have B ahead.
      - let: {stops: false, either: true}
        prompt: |
          A change has no effect at all. Your team watches its two-sided p-value every day, but whatever
          they see, the test runs for 40 days and only the last p-value is compared with 0.05. How often
          do you report a difference, in either direction?
        solution: Looking does no harm when it cannot change what you do. One look decides, so the rate is $\alpha$.
      - let: {stops: true, either: true}
        prompt: |
          Two identical servers share traffic at random for 40 days. Each night a script runs a two-sided
          test on all their response times so far, and raises an alarm at the first $p < 0.05$, in either
          direction. How often does such a run raise an alarm?
        solution: Each night is another chance. Independent looks would give 87%, but each look shares most of its data with the last, so the rate is about 30%.
      - let: {stops: false, either: false}
        prompt: |
          A platform collects data every day for 40 days, and then runs one two-sided test. It ships B if
          $p < 0.05$ with B ahead. How often does it ship a change that has no effect at all?
        solution: One planned look gives 5% false positives, and B is ahead in half of them.

  - id: read-the-horizon
    type: choice
    tags: [peeking]
    lesson: lab-peeking
    let:
      outcome: pick(["none", "none", "none", "none", "up", "up", "up", "down", "down", "down"])
      last: uniform(-0.9, 0.9) if outcome == "none" else uniform(3, 3.6) * (1 if outcome == "up" else -1)
      day: arange(1, 21)
      walks: cumsum(normal(0, 1, [400, 20]))
      paths: (walks + (last * sqrt(20) - walks[:, 19:20]) * day / 20) / sqrt(day)
      suitable: max(abs(paths[:, 1:14])) > 2.6 and max(abs(paths)) < 3.9 and min(abs(paths)) < 1
      z: round(paths[argmax(suitable)], 2)
    require:
      - any(suitable)
    prompt: |
      A test ran to its fixed horizon of 20 days. The plot shows z, for B minus A in conversion, from
      all the data up to each day. At a two-sided $\alpha = 0.05$, what do you report?

      {{ line(day, z, x_label="day", y_label="z, with lines at ±1.96", y_limits=[-4, 4]) + rule(y=[-1.96, 1.96]) }}
    shuffle: false
    choices:
      - text: B converts better than A
        correct: outcome == "up"
        why: This needs z above 1.96 on day 20. Earlier days do not count.
      - text: B converts worse than A
        correct: outcome == "down"
        why: This needs z below −1.96 on day 20. Earlier days do not count.
      - text: No difference was shown
        correct: outcome == "none"
        why: This holds when z is between the lines on day 20, wherever it went before.
    hints:
      - The 5% error rate was promised for one particular look.
    solution: |
      Only the planned look counts. On day 20, z is {{ z[-1]:.2f }},
      {{ "between the lines, so no difference was shown. The earlier crossing is no result: about a quarter of A/A tests cross at some point in 20 looks" if outcome == "none" else "beyond the line, so the result is significant. The route that z took to get there neither adds to that nor takes from it" }}.

  - id: one-more-week
    type: open
    tags: [peeking]
    lesson: lab-peeking
    cases:
      - prompt: |
          A fixed-horizon test ends with $p = 0.07$. A colleague says: "Let it run on, and we'll stop
          when p drops below 0.05. More data can't hurt." Does that keep the false-positive rate at 5%?
          Say why, and what you would do.
        answer: |
          No. The planned look has already used the whole 5%. Running on only after a near miss, and
          stopping only on success, gives noise further chances, so the rate rises above 5%. Report the
          interval as it stands and, if the question matters, run a new test with a larger fixed size or
          a sequential rule chosen in advance.
        points:
          - When to stop would depend on the results
          - The extra looks push the false-positive rate above $\alpha$
          - Run a new test whose size or sequential rule is set in advance
      - prompt: |
          A test was planned for 40,000 users, expected to take two weeks. Traffic was low, and after two
          weeks it has 27,000. Nobody has seen any outcomes. A colleague says: "Let it run on until we
          have the 40,000." Does that keep the false-positive rate at 5%? Say why, and what you would do.
        answer: |
          Yes. The decision rests on the count of users, not on the results, and there is still only one
          look. Run on to the planned size and test once. Stopping now would also be valid, but would
          have less power than was planned.
        points:
          - The rate stays at 5%, because the decision does not depend on the results
          - Run on to the planned size, and test only once
      - prompt: |
          A manager checks a 28-day fixed-horizon test every morning. On day 6 it shows $p = 0.03$, and
          she says: "That's significant, so let's stop and save three weeks." Does that keep the
          false-positive rate at 5%? Say why, and what you would do.
        answer: |
          No. The 5% was promised for one look, on day 28. Stopping on whichever morning p is below 0.05
          gives noise up to 28 chances, and over a quarter of tests with no effect would stop. Run to day
          28 and judge the test then. If early stopping matters, choose a sequential rule before the next
          test begins.
        points:
          - Stopping on any significant morning gives noise many chances
          - The false-positive rate is then far above $\alpha$
          - Wait for the planned end, or use a sequential rule chosen in advance

  - id: sprt-decision
    type: parts
    tags: [sequential-tests]
    lesson: sequential
    let:
      p0: 0.5
      p1: pick([0.6, 0.65, 0.7])
      alpha: pick([0.01, 0.05])
      beta: pick([0.1, 0.2])
      lower: log(beta / (1 - alpha))
      upper: log((1 - beta) / alpha)
      gain: log(p1 / p0)
      loss: log((1 - p1) / (1 - p0))
      n: 20 * integers(2, 6)
      aim: pick([lower - uniform(0.4, 1.2), uniform(lower + 0.5, upper - 0.5), upper + uniform(0.4, 1.2)])
      wins: round((aim - n * loss) / (gain - loss))
      losses: n - wins
      ratio: wins * gain + losses * loss
    require:
      - min(abs(ratio - lower), abs(ratio - upper), abs(ratio)) > 0.15
    data: [p0, p1, alpha, beta, wins, losses]
    prompt: |
      Users pick between a new model's answer and the old one's. An SPRT weighs a win rate of
      $p_0 = {{ p0 }}$ for the new model against $p_1 = {{ p1 }}$, with $\alpha = {{ alpha }}$ and
      $\beta = {{ beta }}$. It is checked after every 20 picks, and no earlier check stopped it. The new
      model now has {{ wins }} wins and {{ losses }} losses.
    parts:
      - id: llr
        type: numeric
        prompt: What is the natural log of the likelihood ratio, $p_1$ over $p_0$?
        answer: ratio
        kind: statistic
        mistakes:
          - name: base 10 for natural log
            answer: ratio / log(10)
            why: That uses logs to base 10. The natural log is `log` in the scratchpad.
          - name: failures left out
            answer: wins * gain
            why: That counts only the wins. Each loss is evidence too, and lowers the total.
      - id: bounds
        type: numeric
        prompt: Give Wald's lower and upper boundaries for that log ratio.
        answer: '[lower, upper]'
        mistakes:
          - name: alpha and beta swapped
            answer: '[-upper, -lower]'
            why: That swaps $\alpha$ and $\beta$. The upper boundary guards against false positives, so it divides by $\alpha$.
      - id: decision
        type: choice
        prompt: What does the test do now?
        shuffle: false
        choices:
          - text: Stop in favour of $p_0$
            correct: ratio <= lower
            follow: llr <= bounds[0]
            why: This needs the log ratio at or below the lower boundary.
          - text: Collect more picks
            correct: lower < ratio < upper
            follow: bounds[0] < llr < bounds[1]
            why: This holds while the log ratio is between the boundaries.
          - text: Stop in favour of $p_1$
            correct: ratio >= upper
            follow: llr >= bounds[1]
            why: This needs the log ratio at or above the upper boundary.
    hints:
      - Each win adds $\ln(p_1/p_0)$, and each loss adds $\ln((1 - p_1)/(1 - p_0))$.
      - The boundaries are the logs of $\beta/(1 - \alpha)$ and $(1 - \beta)/\alpha$.
    solution: |
      A win adds about {{ gain:.4f }} and a loss takes away about {{ -loss:.4f }}. The log ratio is
      ${{ wins }} \ln({{ p1 }}/{{ p0 }}) + {{ losses }} \ln({{ 1 - p1 }}/{{ 1 - p0 }}) = {{ ratio:.2f }}$.

      The boundaries are $\ln({{ beta }}/{{ 1 - alpha }})$ and $\ln({{ 1 - beta }}/{{ alpha }})$:
      {{ lower:.2f }} and {{ upper:.2f }}.
      {{ "The log ratio is past the upper one, so stop: the data favour the higher win rate." if ratio >= upper else "The log ratio is past the lower one, so stop: an even split fits better than the higher rate. A smaller edge remains possible." if ratio <= lower else "The log ratio is between them, so the evidence is not yet enough for either rate." }}

  - id: always-valid-p
    type: parts
    tags: [sequential-tests]
    lesson: sequential
    let:
      peak: pick([uniform(5, 16), uniform(25, 80)])
      place: pick([2, 3, 3, 4, 4, 5])
      day: arange(1, 7)
      ratios: round(max(peak^(1 - abs(day - 1 - place) * uniform(0.15, 0.3, 6)), 0.4), 1)
      valid: 1 / max(ratios)
    data: [ratios]
    prompt: |
      A sequential test logs its likelihood ratio $\Lambda$, alternative over null, from all the data
      up to each day. These are `ratios`:

      {{ table(day, ratios, headers=["Day", "Λ"]) }}
    parts:
      - id: p
        type: numeric
        prompt: What is the smallest always-valid p-value that these six looks support?
        answer: valid
        decimals: 3
        mistakes:
          - name: latest ratio for the largest
            answer: 1 / ratios[-1]
            why: That uses only the latest ratio. The guarantee covers the largest so far, so the p-value never rises.
      - id: verdict
        type: choice
        prompt: You have looked every day. At $\alpha = 0.05$, can you reject the null?
        shuffle: false
        choices:
          - text: Yes, as the p-value is below 0.05
            correct: valid < 0.05
            follow: p < 0.05
            why: An always-valid p-value is compared with $\alpha$ itself, however often you have looked.
          - text: No, as the p-value is above 0.05
            correct: valid >= 0.05
            follow: p >= 0.05
            why: The p-value stays above 0.05 until the ratio reaches 20.
          - text: No, as six looks need it below 0.05/6
            why: This p-value already allows for any number of looks. It needs no further correction.
    hints:
      - Under the null, the chance that $\Lambda$ ever reaches $k$ is at most $1/k$.
    solution: |
      The largest ratio so far is {{ max(ratios) }}, on day {{ argmax(ratios) + 1 }}, so
      $p = 1/{{ max(ratios) }} = {{ valid:.3f }}$. Under the null, the ratio would ever get that high
      in at most about {{ valid:.1% }} of tests, however long they ran. So
      {{ "you can reject the null" if valid < 0.05 else "you cannot reject the null yet, but may keep looking" }}.

  - id: price-of-looking
    type: choice
    tags: [sequential-tests, power]
    lesson: sequential
    prompt: |
      The standard plan runs one two-sided test at $\alpha = 0.05$ after 20,000 users, and has 80% power
      for the effect that you hope for. {{ plan }} How does that compare with the standard plan?
    shuffle: false
    choices:
      - text: False positives stay within 5%, and power is lower
        correct: valid and weaker
        why: This is the price of a rule that spreads one $\alpha$ over many looks, with no more users.
      - text: False positives stay within 5%, and power is at least as high
        correct: valid and not weaker
        why: With no more users, this holds when the planned look is still the only one that decides.
      - text: False positives go above 5%, and power is lower
        correct: not valid and weaker
        why: This happens when any of many ordinary p-values can end the test, and there are also far fewer users.
      - text: False positives go above 5%, and power is at least as high
        correct: not valid and not weaker
        why: This happens when uncorrected looks are added to the planned one. They add chances to declare an effect, real or not.
    cases:
      - let:
          plan: '"Your team instead checks an always-valid p-value after every 1,000 users, and stops once it is below 0.05, or at 20,000."'
          valid: true
          weaker: true
        solution: An always-valid p-value holds its error rate under any amount of looking. It does so by demanding stronger evidence, which costs power at 20,000 users.
      - let:
          plan: '"Your team instead checks the ordinary p-value after every 1,000 users, and stops once it is below 0.05, or at 20,000."'
          valid: false
          weaker: false
        solution: Every test that the standard plan calls significant is still called so, and some others too. That adds power, but about a quarter of tests with no effect are now significant.
      - let:
          plan: '"Your team also plots the ordinary p-value after every 1,000 users, but never acts on it before 20,000."'
          valid: true
          weaker: false
        solution: The decision is the same as the standard plan's in every test, so both rates are unchanged.
      - let:
          plan: '"Your team instead checks the ordinary p-value after every 100 users, and stops once it is below 0.05, or at 2,000."'
          valid: false
          weaker: true
        solution: Twenty uncorrected looks give about 25% false positives. With a tenth of the users, even those looks detect the real effect less than half the time.
      - let:
          plan: '"Your team instead checks the ordinary p-value after every 1,000 users, and stops once it is below 0.05/20, or at 20,000."'
          valid: true
          weaker: true
        solution: This is Bonferroni's rule for 20 looks, so false positives stay within 5%. Each look needs a z of about 3, which costs power.

  - id: cuped-saving
    type: parts
    tags: [cuped]
    lesson: cuped
    let:
      n: 400
      arm: shuffle(repeat([0, 1], n / 2))
      rho: uniform(0.5, 0.85)
      spread: uniform(7, 14)
      habit: normal(0, 1, n)
      pre: round(60 + 10 * habit, 1)
      post: round(65 + spread * (rho * habit + sqrt(1 - rho^2) * normal(0, 1, n)) + uniform(1, 3) * arm, 1)
      fit: cuped(pre, post, arm)
      gap_pre: round(mean(pre[arm == 1]) - mean(pre[arm == 0]), 2)
      gap_post: round(fit.diff_raw, 2)
      effect: gap_post - fit.theta * gap_pre
    require:
      - 0.3 < abs(gap_pre) < 2.5
      - abs(fit.theta - corr(pre, post)) > 0.03
      - abs(fit.theta - 1) > 0.08
      - gap_post > 0.2 and abs(effect) > 0.2
    data: [pre, post, gap_pre, gap_post]
    prompt: |
      A week-long test has {{ n }} users across its two arms. `pre` holds each user's minutes of use in
      the week before, and `post` their minutes during the test. The gap in means, B minus A, is
      {{ gap_pre:.2f }} for `pre` and {{ gap_post:.2f }} for `post`.
    parts:
      - id: theta
        type: numeric
        prompt: What is CUPED's $\theta$ for adjusting `post` by `pre`?
        answer: fit.theta
        decimals: 2
        mistakes:
          - name: correlation for theta
            answer: corr(pre, post)
            why: That is the correlation. For $\theta$, divide the covariance by the variance of `pre`.
          - name: wrong variance in theta
            answer: cov(pre, post) / var(post)
            why: That divides by the variance of `post`. Divide by that of the predictor, `pre`.
      - id: saving
        type: numeric
        prompt: By what percentage does the adjustment cut the variance of `post`?
        answer: 100 * fit.variance_reduction
        unit: '%'
        decimals: 0
        tolerance: 1.5
        follow: 100 * theta^2 * var(pre) / var(post)
        mistakes:
          - name: correlation not squared
            answer: 100 * corr(pre, post)
            why: That is $\rho$. The share of variance removed is $\rho^2$.
          - name: share left for share removed
            answer: 100 * (1 - fit.variance_reduction)
            why: That is the share that remains, $1 - \rho^2$.
      - id: adjusted
        type: numeric
        prompt: What is the adjusted estimate of the effect, B minus A, in minutes?
        answer: effect
        decimals: 2
        tolerance: 0.02
        follow: gap_post - theta * gap_pre
        mistakes:
          - name: adjustment added
            answer: gap_post + fit.theta * gap_pre
            why: That adds the gap that `pre` predicts. Subtract it.
          - name: theta left out
            answer: gap_post - gap_pre
            why: That subtracts the whole earlier gap. Multiply it by $\theta$ first.
    hints:
      - '`cov(pre, post)`, `var(pre)` and `corr(pre, post)` are all that you need from the lists.'
      - One arm was ahead before the test began. How much of the later gap does that predict?
    solution: |
      `cov(pre, post) / var(pre)` gives $\theta = {{ fit.theta:.4f }}$. The correlation is
      {{ corr(pre, post):.3f }}, and its square says that {{ fit.variance_reduction:.0% }} of the
      variance goes. The same power then needs about that much less traffic.

      The adjusted effect is
      ${{ gap_post:.2f }} - {{ fit.theta:.4f }} \times {{ gap_pre:.2f }} = {{ gap_post - round(fit.theta, 4) * gap_pre:.2f }}$
      minutes. By luck B began {{ "ahead" if gap_pre > 0 else "behind" }}, so the raw gap was too
      {{ "kind" if gap_pre > 0 else "harsh" }} to it.

  - id: cuped-covariate
    type: choice
    tags: [cuped]
    lesson: cuped
    shuffle: false
    choices:
      - text: It keeps the estimate fair, and removes over a fifth of the variance
        correct: verdict == "useful"
        why: This needs a covariate that the treatment cannot affect, and a squared correlation above 0.2.
      - text: It keeps the estimate fair, but removes under a tenth of the variance
        correct: verdict == "weak"
        why: This fits a covariate that the treatment cannot affect, with a squared correlation below 0.1.
      - text: It puts the estimate at risk of bias, however much variance it removes
        correct: verdict == "biased"
        why: This holds when the treatment can change the covariate, so that the adjustment takes away part of the effect.
    cases:
      - let: {verdict: '"useful"'}
        prompt: |
          You are testing a new home page, and the metric is spending during the test. Spending in the
          month before has a correlation of 0.6 with it. What does CUPED do with that covariate?
        solution: The new page cannot change last month's spending, and $0.6^2$ is 36% of the variance.
      - let: {verdict: '"biased"'}
        prompt: |
          You are testing a new product page, and the metric is spending during the test. The number of
          items put in the basket during the test has a correlation of 0.9 with it. What does CUPED do
          with that covariate?
        solution: A better page fills more baskets. Subtracting what the baskets predict removes much of the effect that you want to measure.
      - let: {verdict: '"weak"'}
        prompt: |
          You are testing a new playlist, and the metric is hours of listening. The account's age on the
          day of assignment has a correlation of 0.25 with it. What does CUPED do with that covariate?
        solution: The age is fixed before the treatment, so it is safe. The share removed is $0.25^2$, about 6%, and not 25%.
      - let: {verdict: '"useful"'}
        prompt: |
          You are testing a reminder email, and the metric is visits during the test. On the day of
          assignment, the number of days since the last visit has a correlation of −0.7 with it. What
          does CUPED do with that covariate?
        solution: It is fixed before the treatment, and its sign does not matter. The share removed is $(-0.7)^2$, or 49%.
      - let: {verdict: '"biased"'}
        prompt: |
          You are testing a welcome tour that new users see on their first day, and the metric is sessions
          in their fourth week. They have no history, but sessions in their first week have a correlation
          of 0.6 with it. What does CUPED do with that covariate?
        solution: The first week comes before the metric, but after the tour. The tour can change it, so it is not safe.
      - let: {verdict: '"weak"'}
        prompt: |
          You are testing a new checkout, and the metric is orders during the test. Orders in the week
          before have a correlation of 0.2 with it, as most customers buy rarely. What does CUPED do with
          that covariate?
        solution: The same metric from before the test is safe, but it is not always useful. Here it removes $0.2^2$, or 4%.

  - id: cuped-is-fair
    type: open
    tags: [cuped, randomisation]
    lesson: cuped
    cases:
      - prompt: |
          In a large test, CUPED on last month's spending has narrowed the interval and moved the estimate
          a little. A colleague suspects that adjusting the metric has biased the result. Why is the
          interval narrower, and is the estimate still fair?
        answer: |
          CUPED subtracts the part of each user's outcome that earlier behaviour predicts, so less
          variance is left. The estimate is still fair. The treatment cannot affect that earlier
          behaviour, and randomisation makes the arms equal in it on average, so the correction only
          undoes a chance imbalance.
        points:
          - Variation that was predictable from before the test is removed
          - The covariate predates assignment, so the treatment cannot affect it
          - The estimate is fair, as the correction only undoes a chance imbalance
      - prompt: |
          In a large test of autoplay, the metric is hours watched. An analyst runs CUPED on the number of
          videos started during the test. The interval narrows sharply, and a clear lift shrinks to almost
          nothing. Why is the interval narrower, and is the estimate still fair?
        answer: |
          Videos started predict hours watched closely, so subtracting that part leaves little variance.
          But the estimate is not fair. Autoplay itself starts more videos, so the arms' gap in the
          covariate is an effect and not luck, and the adjustment subtracts it. Use viewing from before
          the test instead.
        points:
          - The covariate is strongly correlated with the metric, so much variance is removed
          - The treatment changes the covariate
          - The estimate is biased, as part of the real effect has been subtracted

  - id: srm-check
    type: parts
    tags: [sample-ratio]
    lesson: sample-ratio
    let:
      share: pick([50, 50, 80, 90])
      total: 1000 * integers(20, 100)
      weights: '[share / 100, 1 - share / 100]'
      drift: pick([pick([-1, 1]) * uniform(0.7, 2.6), uniform(3.6, 5.5)])
      a: round(total * weights[0] + drift * sqrt(total * prod(weights)))
      b: total - a
      check: srm_chi_square([a, b], weights)
      terms: ([a, b] - check.expected)^2 / check.expected
    data: [a, b, weights]
    prompt: |
      A test was set to send {{ share }}% of users to A and {{ 100 - share }}% to B. Its logs hold
      {{ a:,d }} users in A and {{ b:,d }} in B.
    parts:
      - id: chi2
        type: numeric
        prompt: What is the chi-square statistic against the planned split?
        answer: check.chi2
        method: uncorrected
        mistakes:
          - name: one arm's term only
            answer: terms[1]
            why: That is one arm's term. Add the terms of both arms.
          - name: z for chi-square
            answer: sqrt(check.chi2)
            why: That is the size of the z statistic. Chi-square is its square.
      - id: verdict
        type: choice
        prompt: The alarm for a sample ratio mismatch is set at $p < 0.001$. What do you do?
        shuffle: false
        choices:
          - text: Go on to the metrics, as there is no alarm
            correct: check.p >= 0.001
            follow: chi2 <= chi2_quantile(0.999, 1)
            why: This holds when the statistic is under 10.83.
          - text: Set the metrics aside and look for the fault
            correct: check.p < 0.001
            follow: chi2 > chi2_quantile(0.999, 1)
            why: This holds when the statistic is over 10.83.
          - text: Drop users at random until the split is exact
            why: A chance imbalance needs no repair, and dropping users at random cannot undo a selective loss.
    hints:
      - Share the observed total by the plan to get each $E$, then add up $(O - E)^2/E$.
      - With two arms the p-value is `1 - chi2_cdf(x, 1)`.
    solution: |
      Of {{ total:,d }} users, the plan expects {{ check.expected[0]:,.0f }} in A and
      {{ check.expected[1]:,.0f }} in B. Each arm is out by {{ abs(a - check.expected[0]):,.0f }}, so
      $\chi^2 = {{ terms[0]:.3f }} + {{ terms[1]:.3f }} \approx {{ check.chi2:.2f }}$ and p is
      {{ "under 0.0001" if check.p < 0.0001 else text(check.p, ".4f") }}.
      {{ "That sets off the alarm. Something is probably losing or misplacing users, so the arms may not be comparable." if check.p < 0.001 else "That does not set off the alarm, so go on to the metrics." }}

  - id: missing-users
    type: choice
    tags: [sample-ratio, selection-bias]
    lesson: sample-ratio
    shuffle: false
    choices:
      - text: It is biased in favour of B
        correct: favours == "B"
        why: This happens when B loses unlikely buyers, or A loses likely ones.
      - text: It is biased in favour of A
        correct: favours == "A"
        why: This happens when A loses unlikely buyers, or B loses likely ones.
      - text: It is fair to both of the arms
        correct: favours == "neither"
        why: This holds when nothing related to buying decides who is counted. A rate allows for the size of an arm, but not for who is missing.
    cases:
      - let: {favours: '"B"'}
        prompt: |
          A 50:50 test logs 200,000 users in A and 194,000 in B. You find that B's page often crashes on
          old phones before the user is logged, and people on old phones seldom buy. What does that mean
          for the comparison of conversion rates?
        solution: B has lost users who seldom buy, while A still counts them. That lifts B's rate with no help from the page.
      - let: {favours: '"neither"'}
        prompt: |
          A risky change is planned to go to a random tenth of users. The test logs 180,090 users in A and
          19,910 in B, so B has far fewer buyers in all. What does that mean for the comparison of
          conversion rates?
        solution: The plan expects 20,000 in B, and $\chi^2 = 0.45$, so there is no mismatch. A small arm makes its rate noisier, but does not bias it.
      - let: {favours: '"A"'}
        prompt: |
          A 50:50 test logs 150,000 users in A and 146,500 in B. You find that B is so quick to use that
          its keenest buyers trip a bot filter, which deletes them from the log. What does that mean for
          the comparison of conversion rates?
        solution: B has lost its best buyers, while A keeps its own. That lowers B's rate.
      - let: {favours: '"B"'}
        prompt: |
          A 50:50 test logs 96,000 users in A and 100,000 in B. You find that in A, the old code fails to
          log members of the loyalty scheme, who buy far more often than others. What does that mean for
          the comparison of conversion rates?
        solution: A has lost likely buyers, so its rate is too low and B looks better by comparison.
      - let: {favours: '"neither"'}
        prompt: |
          A 50:50 test logs 120,000 users in A and 108,000 in B. You trace the whole gap to a logging
          setting, which tossed its own coin for each of B's users and discarded a tenth of them. What
          does that mean for the comparison of conversion rates?
        solution: The mismatch is real, and needed explaining. But a loss that is known to be random leaves B's users typical, so it costs only a little precision.
      - let: {favours: '"A"'}
        prompt: |
          A 50:50 test logs 77,000 users in A and 80,000 in B. You find that A is reached through a slow
          redirect, and that idle browsers, who rarely buy, leave before they are logged. What does that
          mean for the comparison of conversion rates?
        solution: A has lost unlikely buyers, while B still counts them. That lifts A's rate.

  - id: read-the-lift
    type: choice
    tags: [novelty]
    lesson: time-and-segments
    let:
      shape: pick(["fades", "holds", "grows"])
      day: arange(1, 29)
      size: uniform(4, 8)
      decay: exp(-(day - 1) / uniform(3.5, 5.5))
      trend: size * (decay if shape == "fades" else 1 - 1.3 * decay if shape == "grows" else 0.7)
      lift: round(trend + normal(0, 0.05 * size, 28), 1)
    prompt: |
      The plot shows a redesign's lift in clicks, for one group of users followed for four weeks. Had
      you stopped after week one, what would your estimate of its lasting effect have been?

      {{ line(day, lift, x_label="days since first seeing the redesign", y_label="lift over control (%)", y_limits=[-4, 10]) + rule(y=0) }}
    shuffle: false
    choices:
      - text: Far too high, as the novelty wears off
        correct: shape == "fades"
        why: This shows as a lift that starts high and sinks.
      - text: About right, as the effect is steady
        correct: shape == "holds"
        why: This shows as a lift that only jitters about one level.
      - text: Far too low, as users need time to adapt
        correct: shape == "grows"
        why: This shows as a lift that starts low and climbs.
    hints:
      - Compare the first seven days with the level at which the line settles.
    solution: |
      The lift averages {{ mean(lift[:7]):.1f }}% in week one and {{ mean(lift[21:]):.1f }}% in week
      four. A launch lives with the later figure, so a one-week test would have
      {{ "promised a gain that does not last" if shape == "fades" else "undersold the redesign" if shape == "grows" else "been about right, though only the longer run could show that" }}.

  - id: sale-week
    type: choice
    tags: [seasonality]
    lesson: time-and-segments
    choices:
      - text: The calendar favours one arm, so the comparison itself is unfair
        correct: flaw == "arms"
        why: This happens when the arms run on different days. Arms that run side by side share every sale and weekend.
      - text: The comparison is fair, but the claim is about a different kind of period
        correct: flaw == "period"
        why: This holds when the arms ran side by side, but the effect is carried over to days unlike those tested.
      - text: The comparison is fair, and the claim is about the kind of period tested
        correct: flaw == "none"
        why: This needs arms that ran side by side, on the kinds of day that the claim covers.
    cases:
      - let: {flaw: '"period"'}
        prompt: |
          A countdown banner was shown to a random half of users during the year's biggest sale. They
          placed 6% more orders, with a narrow interval. The report forecasts 6% more orders all year.
          How does the timing bear on that?
        solution: Both arms had the sale, so its own effect cancels. But shoppers may respond differently to a countdown in ordinary weeks.
      - let: {flaw: '"arms"'}
        prompt: |
          A shop ran its old checkout for the week before payday, and its new one for the week after.
          Orders were 9% higher, with a narrow interval. The report says that the checkout caused that
          rise in the second week. How does the timing bear on that?
        solution: Only the new checkout had payday, so the two effects cannot be told apart. Run the arms side by side.
      - let: {flaw: '"none"'}
        prompt: |
          A gift finder was shown to a random half of users throughout December, when all orders are three
          times their usual level. They placed 4% more orders, with a narrow interval. The report says
          that it raised orders that December. How does the timing bear on that?
        solution: The rush lifted both arms, and the claim goes no further than the month tested.
      - let: {flaw: '"period"'}
        prompt: |
          A recipe app showed quick meals first to a random half of users from Tuesday to Thursday. They
          cooked 8% more, with a narrow interval. The report forecasts 8% more cooking over a full week.
          How does the timing bear on that?
        solution: The test is fair for working days. It holds no evidence about weekends, when quick meals may appeal less. Run for whole weeks.
      - let: {flaw: '"arms"'}
        prompt: |
          For eight weeks, a video site used its old player on weekdays and its new one at weekends.
          Sessions with the new one were 20% longer, with a narrow interval. The report says that it
          lengthened the weekend sessions. How does the timing bear on that?
        solution: People may watch for longer at weekends with any player. Running for whole weeks does not help when the day decides the arm.
      - let: {flaw: '"none"'}
        prompt: |
          A grocer gave a faster search to a random half of users for four whole, ordinary weeks. Traffic
          doubled each weekend, and the lift held at 3% from week to week, with a narrow interval. The
          report forecasts about 3% for the next ordinary week. How does the timing bear on that?
        solution: Both arms shared every weekend, and whole weeks give weekends their proper share. The forecast is for a week like those tested.

  - id: uneven-rollout
    type: choice
    tags: [simpsons-paradox]
    lesson: time-and-segments
    shuffle: false
    choices:
      - text: They make B look better than it is
        correct: pooled == "flatters"
        why: This happens when B has a larger share of the users in the group that converts more.
      - text: They make B look worse than it is
        correct: pooled == "harms"
        why: This happens when B has a larger share of the users in the group that converts less.
      - text: They show B's effect without bias
        correct: pooled == "fair"
        why: This holds when the arms have the same mix of groups, or when the groups convert alike.
    cases:
      - let: {pooled: '"harms"'}
        prompt: |
          B was given to a random 50% of phone users and a random 10% of desktop users. Desktop users
          convert far more often. What do the combined totals do to the comparison with A?
        solution: B's arm is heavier in phones, which convert less. It could win on each device and still lose in total.
      - let: {pooled: '"fair"'}
        prompt: |
          B was given to a random 10% of members and a random 10% of guests. Guests are far more numerous,
          and members convert five times as often. What do the combined totals do to the comparison with A?
        solution: The split is the same in both groups, so the arms have the same mix. It need not be 50:50.
      - let: {pooled: '"flatters"'}
        prompt: |
          B was given to a random 5% of new visitors in an ordinary week, and then to a random 50% in a
          sale week, when visitors convert far more often. What do the combined totals do to the comparison
          with A?
        solution: Far more of B's visitors than of A's came in the sale, so B leads even if it does nothing.
      - let: {pooled: '"harms"'}
        prompt: |
          To be careful, a team kept a random 95% of its returning customers on A, but split first-time
          visitors equally. Returning customers convert far more often. What do the combined totals do to
          the comparison with A?
        solution: A holds nearly all of the returning customers, so it has the better mix, and B looks worse.
      - let: {pooled: '"fair"'}
        prompt: |
          B was given to a random 20% of users in one data centre and a random 50% in another. Users are
          sent to a data centre at random, and it makes no difference to what they buy in either arm. What
          do the combined totals do to the comparison with A?
        solution: The arms have different mixes of data centres, but a mix matters only when its groups convert differently.
      - let: {pooled: '"flatters"'}
        prompt: |
          Visitors who come from adverts convert far less often than those who come from search. A random
          90% of advert visitors stayed on A, while search visitors were split equally. What do the
          combined totals do to the comparison with A?
        solution: A is weighed down by advert visitors, so B has the better mix and looks better.

  - id: ramp-up
    type: open
    tags: [simpsons-paradox, seasonality]
    lesson: time-and-segments
    cases:
      - prompt: |
          A test gave B to a random 5% of new visitors from Monday to Friday, then to 50% at the weekend,
          when visitors buy more. The report pools all seven days and shows B well ahead. Is that safe?
          Say why, and how you would estimate the effect for the week.
        answer: |
          No. A much larger share of B's visitors than of A's came at the weekend, so B would lead even if
          it did nothing. Take B minus A within each period of constant split, and average those gaps,
          weighting each by its period's share of all visitors. Or rerun for whole weeks at one split.
        points:
          - The arms have different mixes of weekday and weekend visitors
          - That alone would put B ahead in the pooled figures
          - Weight the gaps within periods by their visitors, or rerun at a constant split
      - prompt: |
          A test gave B to a random 20% of new visitors all week. At the weekend, traffic tripled and
          visitors bought more. The report pools all seven days and shows B well ahead. Is that safe? Say
          why, and how you would estimate the effect for the week.
        answer: |
          Yes. The split never changed, so apart from luck both arms have the same mix of weekday and
          weekend visitors, and the weekend lifts them alike. The pooled gap estimates the week's effect.
          Weighting each period's gap by its visitors gives nearly the same figure.
        points:
          - The split was constant, so the arms have the same mix of days
          - The pooled gap is a fair estimate, though the split is not 50:50
      - prompt: |
          A test changed its split on Saturday, so the analyst compares the arms within each period. B
          leads by 1 point among the 90,000 weekday visitors, and by 5 points among the 10,000 weekend
          visitors. The report gives the week's effect as 3 points. Is that safe? Say why, and how you
          would estimate the effect for the week.
        answer: |
          No. Comparing within each period is right, but a plain average gives the weekend half of the
          weight, when it has a tenth of the visitors. Weight each gap by its share of all visitors:
          $0.9 \times 1 + 0.1 \times 5 = 1.4$ points.
        points:
          - A plain average gives the small weekend group too much weight
          - Weighting by visitors gives 1.4 points
