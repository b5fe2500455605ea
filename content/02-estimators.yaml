bank: estimators
title: Estimators

lessons:
  - id: bias-and-variance
    title: Judge the rule, not the result
    needs: [samples/population, probability/expected-value, describing/centre]
    let:
      n: pick([8, 18])
      p: pick([0.1, 0.15, 0.2, 0.25])
      centre: (n * p + 1) / (n + 2)
      variance: n * p * (1 - p) / (n + 2)^2
    text: |
      An **estimator** is a rule that turns a sample into a guess, $\hat\theta$ ("theta hat"), at a
      parameter $\theta$. You cannot tell how close one guess is. You can ask how the rule behaves over
      many samples. Its average over all of them is its **expected value**, $E[\hat\theta]$: each
      possible value times its probability, added up.

      - **Bias** is $E[\hat\theta] - \theta$: how far off the rule is on average. A rule with a bias
        of zero is **unbiased**.
      - **Variance** is the average squared distance of $\hat\theta$ from its own mean: how much it
        scatters. Its square root is the **standard deviation** (SD).

      Values are **independent** when knowing some of them tells you nothing more about the others. Take
      $n$ independent values from a population whose variance is $\sigma^2$. Their mean is unbiased,
      with variance $\sigma^2/n$. Likewise, $k$ successes in $n$ independent trials at rate $p$ have
      $E[k] = np$, so $k/n$ is unbiased, with variance $p(1-p)/n$.

      ## Worked example

      To avoid estimates of zero, people often estimate a click rate by $(k+1)/(n+2)$. An item with a
      true rate of {{ p }} gets {{ n }} views. What is the rule's bias?

      1. On average, the number of clicks is {{ n }} × {{ p }} = {{ n * p }}.
      2. The rule only adds and divides by fixed numbers, so its average follows in the same way:
         ({{ n * p }} + 1) / {{ n + 2 }} = {{ centre }}.
      3. The bias is {{ centre }} − {{ p }} = {{ centre - p }}. The rule pulls estimates towards one
         half, so it runs high for this item.

      ## The usual mistake

      "Unbiased" is often heard as "close". It is a promise about the average alone: an unbiased rule
      can miss widely every time, and need not be high as often as it is low. Nor does a random
      sample make every rule unbiased. The largest value in a sample can fall short of the
      population's largest but can never exceed it, so it runs low.

      ## In Python

      ```python
      import numpy as np

      rng = np.random.default_rng(0)
      n, p = {{ n }}, {{ p }}
      k = rng.binomial(n, p, size=200_000)  # the clicks in many samples
      estimates = (k + 1) / (n + 2)
      print(estimates.mean() - p)  # about {{ centre - p:.3f }} ± 0.002
      print(estimates.std())  # about {{ sqrt(variance):.3f }} ± 0.002
      ```

  - id: mean-squared-error
    title: Choosing between estimators
    needs: [bias-and-variance]
    let:
      sigma: pick([20, 30, 40])
      offset: sigma / 5 * pick([0.5, 1])
      plain: sigma^2 / 25
      blend: (offset / 2)^2 + plain / 4
    text: |
      The **mean squared error** is the average of $(\hat\theta - \theta)^2$ over many samples. It
      charges for both faults:

      $$\text{MSE} = \text{bias}^2 + \text{variance}$$

      An estimator is **consistent** if it closes in on the truth as the sample grows. That is assured
      if its bias and its variance both shrink to zero. Unbiased is a different promise, about the
      average at a given size, and neither implies the other. The first value of a sample is an unbiased
      estimate of the mean, but it never improves.

      Of two unbiased estimators, the one with less variance is more **efficient**. Variance usually
      falls as $1/n$, so a rule with twice the variance needs twice the data to keep up. Which rule wins
      depends on the data. For the centre of **normal** data, whose histogram is the familiar symmetric
      bell, the mean beats the median. When wild values are common, the median can win easily.

      ## Worked example

      You time a new server 25 times. Its true mean is {{ 100 + offset }} ms, and single timings have an
      SD of {{ sigma }} ms. Rule A is the plain mean. Rule B goes halfway from that to the fleet's
      known average of 100 ms.

      1. A is unbiased, so its MSE is its variance: {{ sigma }}² / 25 = {{ plain }}.
      2. B averages ({{ 100 + offset }} + 100) / 2 = {{ 100 + offset / 2 }}, so its bias is
         −{{ offset / 2 }}.
      3. Going halfway halves the SD, which leaves a quarter of the variance: {{ plain / 4 }}.
      4. B's MSE is {{ offset / 2 }}² + {{ plain / 4 }} = {{ blend }}, so B wins. It gave up a little aim
         for a lot of steadiness.

      B loses for a server far from the fleet's average. It also loses once there are enough timings,
      since A's variance fades and B's bias stays.

      ## The usual mistake

      A rule is often rejected just for being biased, or chosen just for being steady. Add up both
      terms before you judge. Square the bias, and square an SD to get a variance.

      ## In Python

      ```python
      import numpy as np

      rng = np.random.default_rng(0)
      truth = {{ 100 + offset }}
      a = rng.normal(truth, {{ sigma }}, size=(100_000, 25)).mean(axis=1)
      b = (a + 100) / 2
      print(np.mean((a - truth) ** 2))  # about {{ plain:.1f }} ± {{ plain / 50:.1f }}
      print(np.mean((b - truth) ** 2))  # about {{ blend:.1f }} ± {{ plain / 100:.1f }}
      ```

  - id: n-minus-one
    title: Why divide by n − 1
    needs: [bias-and-variance, samples/scratchpad, describing/spread]
    let:
      centre: integers(20, 50)
      some: '[-integers(1, 4), -integers(4, 7), integers(1, 4)]'
      deviations: shuffle(concat(some, -sum(some)))
      x: centre + deviations
      squares: sum(deviations^2)
    text: |
      The population's variance, $\sigma^2$, is the average squared distance from its mean $\mu$. You do
      not know $\mu$, so you measure from the sample's mean, $\bar x$. But $\bar x$ is fitted to the
      sample: no other point makes the sum of squared distances smaller. The sum therefore comes out low.

      How low? Writing $\sum$ for a sum over the sample, it is always true that

      $$\sum (x_i - \bar x)^2 = \sum (x_i - \mu)^2 - n(\bar x - \mu)^2$$

      On the right, each of the $n$ squares in the sum averages $\sigma^2$. For independent values,
      $(\bar x - \mu)^2$ averages $\sigma^2/n$, the variance of a mean. So the whole averages
      $n\sigma^2 - \sigma^2 = (n-1)\sigma^2$, and dividing by $n - 1$ gives the unbiased **sample
      variance**:

      $$s^2 = \sum (x_i - \bar x)^2 / (n - 1)$$

      The divisor is called the **degrees of freedom**. Each mean that you fit costs one, and a mean
      that you know beforehand costs none.

      ## Worked example

      Four runs of a job took {{ x }} minutes.

      1. The mean is {{ centre }}, so the **deviations** from it are {{ deviations }}. They add to zero,
         so any three of them fix the fourth. That leaves three degrees of freedom.
      2. Their squares add to {{ squares }}.
      3. The sample variance is {{ squares }} / 3 = {{ var(x):.2f }}.
      4. The sample SD, $s$, is its square root, {{ sd(x):.2f }} minutes.

      In the scratchpad, `var(x)` and `sd(x)` both use $n - 1$.

      ## The usual mistake

      It is easy to divide by $n$ without knowing it, because numpy does so by default. Here that gives
      {{ squares / 4 }}, a quarter less.

      It is also easy to assume that $s$ is unbiased because $s^2$ is. Adding or multiplying by a fixed
      number keeps a rule unbiased, but a curved function generally does not. Estimates of 1 and 49
      average 25, yet their roots, 1 and 7, average 4 and not 5. So $s$ runs a little low.

      ## In Python

      ```python
      import numpy as np

      x = np.array([{{ x }}])
      print(x.var(ddof=1))  # {{ var(x):.2f }}
      print(x.std(ddof=1))  # {{ sd(x):.2f }}
      print(x.var())  # {{ squares / 4:.2f }}, from dividing by n
      ```

  - id: likelihood
    title: Maximum likelihood
    needs: [bias-and-variance, probability/independence, distributions/binomial]
    let:
      p: linspace(0, 1, 101)
      k: integers(1, 4)
      mle: k / 10
      at_half: 10 * log(0.5)
      at_peak: k * log(mle) + (10 - k) * log(1 - mle)
      gap: round(at_peak, 2) - round(at_half, 2)
    text: |
      Where do estimators come from? One recipe is to pick the parameter under which your data would
      have been most probable.

      The probabilities of independent results multiply. So a run of yes-or-no (**Bernoulli**) trials at
      rate $p$, with $k$ successes in $n$, has probability $L(p) = p^k (1-p)^{n-k}$. Read as a function
      of $p$, with the data fixed, this is the **likelihood**. Its values are tiny, so we use the
      **log-likelihood**, in natural logs (`log` in the scratchpad):

      $$\log L(p) = k \log p + (n - k) \log(1 - p)$$

      The peak is the **maximum likelihood estimate** (MLE). Setting the slope, $k/p - (n-k)/(1-p)$, to
      zero gives $\hat p = k/n$. More data makes the peak narrower, so fewer values of $p$ fit well.

      $L(p)$ is for one particular order of results. The number of possible orders is the **binomial
      coefficient**, `choose(n, k)`: one success in three trials can come in 3 orders. Multiplying by it
      gives the **binomial** probability of $k$ successes in any order. The coefficient is the same for
      every $p$, so it changes no comparison, and we leave it out.

      ## Worked example

      A test fails in {{ k }} of 10 independent runs. Its owner says that it fails half the time.

      1. At $p = 0.5$, the log-likelihood is `{{ k }} * log(0.5) + {{ 10 - k }} * log(0.5)`, or {{ at_half:.2f }}.
      2. The MLE is {{ k }}/10. There, `{{ k }} * log({{ mle }}) + {{ 10 - k }} * log({{ 1 - mle }})` is {{ at_peak:.2f }}.
      3. The difference is {{ gap:.2f }}. `exp` undoes a log, so the data are `exp({{ gap:.2f }})`, or
         about {{ exp(gap):.2g }}, times as probable at the MLE as at 0.5.

      {{ line(p, p^k * (1 - p)^(10 - k) / exp(at_peak), x_label="p", y_label="likelihood, as a share of its peak") }}

      ## The usual mistake

      The likelihood gets read as the probability that $p$ is true. It is the probability of the data,
      supposing that $p$ is true. Nor is the peak the whole story. With no failures in 10 runs the MLE is
      0, yet a rate of 0.1 gives that result with probability $0.9^{10} = 0.35$.

      ## In Python

      ```python
      import numpy as np
      from scipy import optimize, stats

      failed = np.repeat([1, 0], [{{ k }}, {{ 10 - k }}])

      def loglik(p):
          return stats.bernoulli.logpmf(failed, p).sum()

      best = optimize.minimize_scalar(lambda p: -loglik(p), bounds=(0, 1))
      print(loglik(0.5))  # {{ at_half:.2f }}
      print(best.x, loglik(best.x))  # {{ mle:.2f }} and {{ at_peak:.2f }}
      ```

  - id: cramer-rao
    title: A floor under the variance
    needs: [likelihood, mean-squared-error]
    let:
      rates: linspace(0, 0.6, 121)
      p: pick([0.1, 0.2])
      n: pick([100, 400])
      information: 1 / (p * (1 - p))
      lowest: sqrt(p * (1 - p) / n)
    text: |
      A sharply peaked likelihood pins a parameter down, and a flat one does not. Both of these peak
      at 0.2, but the larger sample rules out far more rates.

      {{ line(rates, (rates / 0.2)^2 * ((1 - rates) / 0.8)^8, label="2 in 10", x_label="p", y_label="likelihood, as a share of its peak") + line(rates, (rates / 0.2)^20 * ((1 - rates) / 0.8)^80, label="20 in 100") }}

      The **Fisher information**, $I$, measures how much one observation sharpens the peak. It is how
      fast the slope of that observation's log-likelihood falls, on average, at the true value.

      For a Bernoulli trial, a success adds $\log p$, whose slope falls at the rate $1/p^2$. A failure
      adds $\log(1-p)$, whose slope falls at the rate $1/(1-p)^2$. Weighting these by their
      probabilities, $p$ and $1 - p$, gives

      $$I = \frac{1}{p} + \frac{1}{1-p} = \frac{1}{p(1-p)}$$

      Independent observations add their information, so $n$ of them carry $nI$. The **Cramér–Rao
      bound** says that an estimator which is *unbiased* at every value of the parameter has

      $$\text{variance} \ge \frac{1}{nI}$$

      The likelihood must be smooth, and must describe how the data really arise. Also, the parameter must
      not decide which values are possible. So the bound holds for a rate strictly between 0 and 1, but not
      for the unknown maximum of delays that are spread evenly from 0 up to it. Where it holds, maximum
      likelihood generally comes close to the floor in large samples, which is a main reason for using it.

      ## Worked example

      You estimate an error rate from {{ n }} independent checks, and the true rate is {{ p }}.

      1. One check carries information 1 / ({{ p }} × {{ 1 - p }}) = {{ information:.2f }}.
      2. The floor under the variance is $1/(nI)$, or {{ p }} × {{ 1 - p }} / {{ n }} = {{ lowest^2 }}.
      3. Its square root, {{ lowest }}, is the floor under the SD.
      4. The plain share $k/n$ has variance $p(1-p)/n$, so it is right on the floor. No unbiased rule can
         do better from the same checks alone.

      ## The usual mistake

      The floor gets quoted as a limit on every estimator. A biased rule can go under it: always
      answering 0.5 has no variance at all. So there are three ways to a smaller variance: collect
      more observations, bring in other information, or accept some bias. The first two lower the floor.
      The third escapes it, and pays only if the MSE falls too.

      ## In Python

      ```python
      import numpy as np

      rng = np.random.default_rng(0)
      n, p = {{ n }}, {{ p }}
      print(np.sqrt(p * (1 - p) / n))  # {{ lowest:.4f }}

      # The plain share is on the floor, and a biased rule is under it.
      k = rng.binomial(n, p, size=200_000)
      print(np.std(k / n))  # about {{ lowest:.4f }} ± 0.0003
      print(np.std((k + 10) / (n + 20)))  # about {{ lowest * n / (n + 20):.4f }} ± 0.0003
      ```

questions:
  - id: what-unbiased-promises
    type: choice
    tags: [bias]
    lesson: bias-and-variance
    prompt: '{{ evidence }} What does that show about the rule, at this true value?'
    shuffle: false
    choices:
      - text: It has little or no bias
        correct: verdict == "unbiased"
        why: That is shown when the estimates from many samples average out at the truth, however they scatter.
      - text: It has a clear bias
        correct: verdict == "biased"
        why: That is shown when the estimates from many samples average out away from the truth.
      - text: Its bias is still unknown
        correct: verdict == "unknown"
        why: That holds when you cannot tell where the estimates from many samples average out.
    cases:
      - let:
          evidence: '"The true mean cost of a query is 5 cents. Over a million samples, a rule estimates 0 cents nine times in ten, and 50 cents otherwise."'
          verdict: '"unbiased"'
        solution: |
          The estimates average 0.9 × 0 + 0.1 × 50 = 5 cents. The rule is never close, and is usually
          too low, but neither of those is what bias measures.
      - let:
          evidence: '"The true mean wait is 20 minutes. Over a million samples, a rule is too high half the time, by 6 minutes on average. Otherwise it is too low, by 2 on average."'
          verdict: '"biased"'
        solution: |
          Bias weighs the size of the misses as well as their number. It is 0.5 × 6 − 0.5 × 2 = +2 minutes.
      - let:
          evidence: '"The true error rate is 8%. You try a rule on one random sample, and it gives exactly 8%."'
          verdict: '"unknown"'
        solution: |
          One estimate is the rule's average plus luck. A biased rule can hit the truth when the luck
          happens to cancel its bias.
      - let:
          evidence: '"The true mean latency is 200 ms. Over a million samples, the estimates from a rule average 200 ms, though they run from 90 to 600, and 60% of them are too low."'
          verdict: '"unbiased"'
        solution: |
          The average is on the truth. Many small shortfalls balance fewer large overshoots, and the wide
          range shows variance.
      - let:
          evidence: '"The true accuracy is 80%. Over a million samples, every estimate from a rule lies between 83% and 84%."'
          verdict: '"biased"'
        solution: |
          The estimates must average between 83% and 84%, so the bias is 3 to 4 points. Their close
          agreement shows only a small variance.
      - let:
          evidence: '"The true mean order is worth 40 euros. You try a rule on one small random sample, and it gives 55 euros."'
          verdict: '"unknown"'
        solution: |
          An unbiased rule with a large variance can miss by this much, and so can a biased one. One
          estimate cannot tell them apart.

  - id: read-the-estimators
    type: choice
    tags: [bias, variance]
    lesson: bias-and-variance
    let:
      truth: 10 * integers(4, 10)
      a_biased: pick([true, false])
      a_wide: pick([true, false])
      shift: pick([-1, 1]) * uniform(8, 10)
      a: normal(truth + (shift if a_biased else 0), 4.5 if a_wide else 1.6, 600)
      b: normal(truth + (0 if a_biased else shift), 1.6 if a_wide else 4.5, 600)
      ends: '[min(concat(a, b)) - 1, max(concat(a, b)) + 1]'
    prompt: |
      Two estimators were each run on 600 samples. The true value is {{ truth }}. How does A compare with B?

      {{ panels(histogram(a, bins=15 if a_wide else 6, title="A", x_label="estimate", x_limits=ends) + rule(x=truth, label="truth"), histogram(b, bins=6 if a_wide else 15, title="B", x_label="estimate", x_limits=ends) + rule(x=truth, label="truth")) }}
    shuffle: false
    choices:
      - text: A has more bias and more variance
        correct: a_biased and a_wide
        why: That shows as A's pile being centred further from the truth, and wider.
      - text: A has more bias and less variance
        correct: a_biased and not a_wide
        why: That shows as A's pile being centred further from the truth, and narrower.
      - text: A has less bias and more variance
        correct: not a_biased and a_wide
        why: That shows as A's pile being centred nearer to the truth, and wider.
      - text: A has less bias and less variance
        correct: not a_biased and not a_wide
        why: That shows as A's pile being centred nearer to the truth, and narrower.
    hints:
      - Bias is about where a pile is centred. Variance is about how wide it is.
    solution: |
      A averages {{ mean(a):.1f }} with an SD of {{ sd(a):.1f }}. B averages {{ mean(b):.1f }} with an SD
      of {{ sd(b):.1f }}. Bias is the distance from a pile's centre to {{ truth }}, and variance is about
      its width. Neither tells you the other.

  - id: smoothing-bias
    type: numeric
    tags: [bias]
    lesson: bias-and-variance
    let:
      n: pick([8, 10, 15, 18, 20, 30])
      p: pick([0.02, 0.04, 0.05, 0.08, 0.1, 0.12, 0.15, 0.2])
      extra: pick([1, 2])
      centre: (n * p + extra) / (n + 2 * extra)
    data: [n, p]
    prompt: |
      A ranker estimates a new item's click rate as $(k + {{ extra }})/(n + {{ 2 * extra }})$, from $k$
      clicks in $n$ views. An item with a true rate of $p = {{ p }}$ gets $n = {{ n }}$ views.

      What is the bias of its estimate, as a proportion?
    answer: centre - p
    decimals: 3
    mistakes:
      - answer: centre
        name: estimate for bias
        why: That is what the estimate averages. Subtract the true rate.
    hints:
      - On average, $k$ is $np$. Put that into the rule.
    solution: |
      On average $k$ is {{ n }} × {{ p }} = {{ n * p }}, so the estimate averages
      {{ n * p + extra }} / {{ n + 2 * extra }} = {{ centre:.4f }}. The bias is
      {{ centre:.4f }} − {{ p }} = {{ centre - p:+.4f }}.

      The rule pulls every estimate towards one half, so it flatters items that are rarely clicked. The
      pull fades as the views mount up.

  - id: sample-maximum
    type: choice
    tags: [bias]
    lesson: bias-and-variance
    prompt: '{{ rule }} How does this estimator behave over many samples?'
    shuffle: false
    choices:
      - text: It is biased low
        correct: bias == "low"
        why: A rule is biased low when its shortfalls outweigh its overshoots.
      - text: It is unbiased
        correct: bias == "none"
        why: A rule is unbiased when its errors cancel on average, as those of a random sample's mean or share do.
      - text: It is biased high
        correct: bias == "high"
        why: A rule is biased high when its overshoots outweigh its shortfalls.
    cases:
      - let:
          rule: '"To estimate the peak memory of the hungriest of 10,000 jobs, you profile a random 50 and report the largest peak that you see."'
          bias: '"low"'
        solution: |
          A sample's maximum cannot exceed the population's, and usually misses it. The errors all point
          one way, although the jobs were drawn at random.
      - let:
          rule: '"A few of 10,000 files are huge, and the rest are small. To estimate their mean size, you report the mean of a random five."'
          bias: '"none"'
        solution: |
          The mean of a random sample is unbiased at any size and for any shape. Most samples fall
          short, and the few with a huge file overshoot by enough to make up for it.
      - let:
          rule: '"To estimate the lowest price that any of 2,000 sellers asks, you check a random 30 and report the lowest price that you see."'
          bias: '"high"'
        solution: |
          The sample's lowest price can never be under the lowest of all, and is usually above it.
      - let:
          rule: '"To estimate how many different error codes a huge log holds, some of them rare, you count the different codes in 1,000 random lines."'
          bias: '"low"'
        solution: |
          A sample can miss a rare code, but cannot hold a code that the log lacks.
      - let:
          rule: '"About one payment in 100 is fraudulent. To estimate that rate, you check 20 random payments and report the share that are fraudulent."'
          bias: '"none"'
        solution: |
          The share $k/n$ is unbiased at any rate. It is 0 in about four samples out of five, but at least
          5% in the rest, and it averages the true rate.
      - let:
          rule: '"You score 20 similar models, each on its own 100 random examples. To estimate the true accuracy of the winner, you report its score."'
          bias: '"high"'
        solution: |
          Each score alone is unbiased. But picking the highest favours a model that had good luck, so
          the winner's score tends to exceed its true accuracy.

  - id: steady-is-not-right
    type: open
    tags: [bias, variance]
    lesson: bias-and-variance
    cases:
      - prompt: |
          A pipeline estimates a model's error rate from a fresh sample on each run. Twenty runs all give
          between 6.1% and 6.3%, and a colleague concludes that the estimate is accurate. What have the runs
          shown, and what would it take to show the rest?
        answer: |
          They show that the variance is small. They say nothing about bias, since a fault shared by every
          run moves all twenty alike. To see bias you need a known truth, such as simulated data or a
          trusted independent measurement, to compare their average with.
        points:
          - Agreement between runs shows low variance
          - A bias would be shared by all the runs, so it stays hidden
          - Finding it takes a comparison with a known or trusted value
      - prompt: |
          You test a pipeline on simulated data whose true error rate is 6%. A thousand runs on fresh
          samples give anything from 1% to 13%, and average 6.0%. A colleague concludes that the pipeline
          is biased, since single runs are so far off. What have the runs shown, and what would help?
        answer: |
          The runs average out at the known truth, so there is little or no bias. The wide scatter shows
          a large variance, which is why a single run can be far off. A larger sample in each run, or the
          average of several runs, would reduce it.
        points:
          - The average matches the truth, so there is no sign of bias
          - The scatter shows a large variance
          - Larger samples, or averaging runs, would reduce it

  - id: rival-mse
    type: parts
    tags: [mse]
    lesson: mean-squared-error
    let:
      sigma: pick([20, 30, 40, 50, 60])
      n: pick([10, 16, 20, 25, 40])
      variance: sigma^2 / n
      bias: pick([-1, 1]) * round(sqrt(variance) * uniform(0.4, 1.25))
      spread: round(sqrt(variance) * uniform(0.4, 0.75))
      rival: bias^2 + spread^2
    require:
      - abs(rival / variance - 1) > 0.1
      - abs(bias) > 1 and spread > 1
    data: [sigma, n, bias, spread]
    prompt: |
      You need a new server's mean latency, from {{ n }} independent timings. Single timings have a true
      SD of {{ sigma }} ms.

      - Rule A takes their plain mean, which is unbiased.
      - Rule B blends that with the fleet's average. For this server it has a bias of {{ bias:+d }} ms,
        and its estimates have an SD of {{ spread }} ms.
    parts:
      - id: a
        type: numeric
        prompt: What is A's mean squared error?
        answer: variance
        decimals: 1
        unit: ms²
        mistakes:
          - answer: sigma^2
            name: one value for the mean
            why: That is the variance of one timing. The mean of $n$ has variance $\sigma^2/n$.
          - answer: sqrt(variance)
            name: SD for variance
            why: That is the SD of the mean. The MSE is in squared units.
      - id: b
        type: numeric
        prompt: What is B's?
        answer: rival
        decimals: 1
        unit: ms²
        mistakes:
          - answer: bias + spread^2
            name: bias not squared
            why: Square the bias before you add it.
          - answer: bias^2 + spread
            name: SD for variance
            why: Square the SD to get the variance.
          - answer: (abs(bias) + spread)^2
            name: added before squaring
            why: Square the bias and the SD separately, then add.
      - id: verdict
        type: choice
        prompt: Judged by MSE, which rule is better for this server?
        shuffle: false
        choices:
          - text: Rule A
            correct: variance < rival
            follow: a < b
            why: It wins when B's squared bias outweighs the variance that B saves.
          - text: Rule B
            correct: rival < variance
            follow: b < a
            why: It wins when the variance that it saves outweighs its squared bias.
    hints:
      - MSE is bias² plus variance, and a mean of $n$ values has variance $\sigma^2/n$.
    solution: |
      A has no bias, so its MSE is its variance: {{ sigma }}² / {{ n }} = {{ variance }}. B's is
      {{ abs(bias) }}² + {{ spread }}² = {{ rival }}.

      {{ "B wins. Its bias costs less than the variance that it saves." if rival < variance else "A wins. B is steadier, but its bias costs more than that saves." }}

  - id: unbiased-not-consistent
    type: choice
    tags: [consistency]
    lesson: mean-squared-error
    prompt: |
      A stream delivers independent latencies from one unchanging source, and $n$ have arrived so
      far, where $n$ is over 100. You estimate their true mean by {{ rule }}. Which describes that
      estimator?
    shuffle: false
    choices:
      - text: It is unbiased and consistent
        correct: unbiased and consistent
        why: Such a rule is right on average at every size, and closes in on the truth as data arrive.
      - text: It is unbiased and inconsistent
        correct: unbiased and not consistent
        why: Such a rule is right on average, but its scatter does not fade as data arrive.
      - text: It is biased and consistent
        correct: not unbiased and consistent
        why: Such a rule is off on average, but both that and its scatter fade as data arrive.
      - text: It is biased and inconsistent
        correct: not unbiased and not consistent
        why: Such a rule is off on average, and more data does not bring it to the truth.
    cases:
      - let: {rule: '"the mean of the latest 100 values"', unbiased: true, consistent: false}
        solution: A mean of 100 values is right on average. But it rests on 100 for ever, so its variance never shrinks.
      - let: {rule: '"the sum of all the values, divided by n + 1"', unbiased: false, consistent: true}
        solution: |
          It averages $n/(n+1)$ times the true mean, so it runs low. That factor tends to 1, and the
          variance tends to 0.
      - let: {rule: '"the mean of the fastest half of the values"', unbiased: false, consistent: false}
        solution: Dropping the slow half makes it run low. More data only brings it closer to the mean of the fast half.
      - let: {rule: '"the mean of every tenth value to arrive"', unbiased: true, consistent: true}
        solution: |
          The values are chosen without regard to their size, and their number keeps growing. The rule
          wastes data, which makes it inefficient, but it gets there in the end.
      - let: {rule: '"going halfway between the first value and the mean of all the others"', unbiased: true, consistent: false}
        solution: |
          Both halves are right on average. But the first value keeps half the weight for ever, so its
          luck never washes out.
      - let: {rule: '"the mean of all the values and five made-up ones that are far too high"', unbiased: false, consistent: true}
        solution: The made-up values pull the mean up at every size. But five count for less and less as the real ones mount up.
      - let: {rule: '"the largest of the latest 100 values"', unbiased: false, consistent: false}
        solution: The largest of 100 values runs well above the mean, and the rule never uses more than 100.
      - let: {rule: '"the mean of the latest half of the values"', unbiased: true, consistent: true}
        solution: The latest values are as typical as any, and half of a growing sample keeps growing.

  - id: prefer-biased
    type: open
    tags: [mse, bias]
    lesson: mean-squared-error
    cases:
      - prompt: |
          A shop estimates each product's true rating by pulling its mean review towards the site-wide mean,
          most strongly when the reviews are few. A colleague objects that this is biased. Why can it still
          be the better estimator, and why should the pull fade?
        answer: |
          MSE is bias² plus variance, and the mean of a few reviews has a large variance. Pulling it in can
          remove more variance than it adds in squared bias, so estimates land closer to the truth on
          average. With many reviews there is little variance left to save, and a lasting pull would keep
          the estimate from ever reaching the truth.
        points:
          - Error has two parts, bias² and variance
          - With few reviews, the variance saved can outweigh the bias added
          - With many, there is little variance to save, and a fixed pull would be inconsistent
      - prompt: |
          Experts can grade a sample of a model's answers, which gives an unbiased score with an SD of 2
          points. An automatic grader can mark a million, with almost no variance, but its score runs about
          5 points high. A colleague would report the automatic score as it stands, "since trading bias
          for variance pays". Does it pay here? When would it?
        answer: |
          No. The experts' MSE is 2² = 4, and the grader's is about 5² = 25. The trade pays only when the
          variance saved exceeds the squared bias added. Here that takes a bias under 2 points, or an expert
          sample so small that its SD is over 5. Marking still more answers does not shrink the bias.
        points:
          - Compare the two by MSE, which is bias² plus variance
          - The experts win, by about 4 against 25
          - The trade pays only if the squared bias is less than the variance saved

  - id: price-of-the-median
    type: choice
    tags: [efficiency]
    lesson: mean-squared-error
    prompt: |
      {{ rivals }} Both rules are unbiased, and their variances fall as $1/n$. To match the precision of
      the {{ first }}, how much data does the {{ second }} need?
    shuffle: false
    choices:
      - text: A quarter as much
        correct: ratio == 0.25
        why: That goes with a quarter of the variance, which is half the SD.
      - text: Half as much
        correct: ratio == 0.5
        why: That goes with half the variance, which is 0.71 times the SD.
      - text: Twice as much
        correct: ratio == 2
        why: That goes with twice the variance, which is 1.41 times the SD.
      - text: Four times as much
        correct: ratio == 4
        why: That goes with four times the variance, which is twice the SD.
    solution: |
      The data needed follows the ratio of the variances, and a variance is an SD squared. Here that
      ratio is {{ working }} = {{ ratio }}.
    cases:
      - let:
          rivals: '"Some sensor errors are symmetric, with many wild values. On samples of one size, the mean has a variance of 18, and the median has a variance of 9."'
          first: '"mean"'
          second: '"median"'
          working: '"9 / 18"'
          ratio: 0.5
      - let:
          rivals: '"Some readings are symmetric, with few near the centre. On samples of one size, the mean has an SD of 3, and the median has an SD of 6."'
          first: '"mean"'
          second: '"median"'
          working: '"6² / 3²"'
          ratio: 4
      - let:
          rivals: '"Two rules estimate the run time of a job. From equally many runs, the exact timer has a variance of 5, and the cheap timer has a variance of 10."'
          first: '"exact timer"'
          second: '"cheap timer"'
          working: '"10 / 5"'
          ratio: 2
      - let:
          rivals: '"Two rules estimate mean spending. From equally many customers, the plain rule has an SD of 8, and the adjusted rule, which uses past spending, has an SD of 4."'
          first: '"plain rule"'
          second: '"adjusted rule"'
          working: '"4² / 8²"'
          ratio: 0.25

  - id: sample-variance
    type: numeric
    tags: [variance]
    lesson: n-minus-one
    let:
      n: pick([4, 5, 6])
      centre: integers(20, 60)
      some: integers(-8, 9, n - 1)
      deviations: shuffle(concat(some, -sum(some)))
      x: centre + deviations
      squares: sum(deviations^2)
    require:
      - max(abs(deviations)) < 11 and squares > 25
    data: [x]
    prompt: |
      A training job was run {{ n }} times. `x` holds the minutes that it took: {{ x }}.

      What is the unbiased estimate of the variance of its run time? Try it without `var` first.
    answer: var(x)
    decimals: 1
    unit: min²
    mistakes:
      - answer: sd(x)
        name: SD for variance
        why: That is the SD. The variance is its square.
      - answer: squares
        name: sum for mean
        why: That is the sum of squares. Divide it by $n - 1$.
    hints:
      - The mean is a whole number. Square each distance from it, and add them up.
    solution: |
      The mean is {{ centre }}, so the deviations are {{ deviations }}. Their squares add to
      {{ squares }}, and {{ squares }} / {{ n - 1 }} = {{ round(var(x), 2) }}, as `var(x)` confirms.

      Its square root, {{ sd(x):.1f }} minutes, is roughly how far one run strays from the mean.

  - id: known-mean
    type: choice
    tags: [variance]
    lesson: n-minus-one
    prompt: '{{ study }} What do you divide the total by, for an unbiased estimate of the variance?'
    shuffle: false
    choices:
      - text: By 12
        correct: fitted == 0
        why: All 12 degrees of freedom remain when no mean is fitted to the data.
      - text: By 11
        correct: fitted == 1
        why: Eleven degrees of freedom remain when one mean is fitted to the data.
      - text: By 10
        correct: fitted == 2
        why: Ten degrees of freedom remain when two means are fitted to the data.
    cases:
      - let:
          study: '"A noise generator is known to have a mean of exactly 0. You draw 12 independent values, and add up their squared distances from 0."'
          fitted: 0
        solution: Each squared distance from the true mean averages $\sigma^2$, so there is no shortfall to make up.
      - let:
          study: '"You time 12 independent runs of a job, and add up the squared distances of the times from their own average."'
          fitted: 1
        solution: The average is fitted to these times, so the total averages $11\sigma^2$.
      - let:
          study: '"Two servers have different means but the same variance. You time each 6 times, independently, and add up the squared distances of all the times from the average of their own server."'
          fitted: 2
        solution: Each server's six squares average $5\sigma^2$ in all, so the total averages $10\sigma^2$.
      - let:
          study: '"An unbiased scale has the same variance at any load. You weigh an exact 1 kg block 6 times and an exact 2 kg block 6 times, and add up the squares of the 12 independent errors."'
          fitted: 0
        solution: There are two means, but both were known beforehand. Each squared error averages $\sigma^2$.
      - let:
          study: '"A fair die is known to average 3.5. You roll it 12 times, the rolls average 3.75, and you add up their squared distances from 3.75."'
          fitted: 1
        solution: |
          What counts is the point that you measured from. You knew the true mean but used the fitted one,
          so the total averages $11\sigma^2$.
      - let:
          study: '"Two raters are equally variable, but one is harsher. One scores an essay 9 times and the other 3 times, independently. You add up the squared distances of the scores from the average of their own rater."'
          fitted: 2
        solution: |
          One rater's squares average $8\sigma^2$ and the other's $2\sigma^2$. Each fitted mean costs one
          degree of freedom, whatever the size of its group.

  - id: small-batches
    type: numeric
    tags: [variance, bias]
    lesson: n-minus-one
    let:
      n: pick([2, 3, 4, 5, 8])
      reported: round(uniform(1.5, 9), 2)
      corrected: reported * n / (n - 1)
    data: [n, reported]
    prompt: |
      A layer takes batches of {{ n }} independent values. For each batch it computes the mean squared
      distance from that batch's own mean, dividing by {{ n }}. Over a million batches, this averages
      {{ reported }}.

      What is the variance of the values?
    answer: corrected
    decimals: 2
    mistakes:
      - answer: reported
        name: more data shrinks bias
        why: Every batch's figure is biased low, and averaging a million of them leaves that bias.
      - answer: reported * (n - 1) / n
        name: correction upside down
        why: Dividing by $n$ runs low, so the correction must raise the figure.
    hints:
      - A batch's sum of squares averages $(n-1)\sigma^2$. What does that make the layer's figure?
    solution: |
      The layer's figure averages $\sigma^2 (n-1)/n$. So the variance is
      {{ reported }} × {{ n }} / {{ n - 1 }} = {{ corrected:.2f }}.

      The layer is {{ round(100 / n, 1) }}% too low. It is the size of a batch that sets the bias, and more
      batches do not reduce it.

  - id: explain-n-minus-one
    type: open
    tags: [variance]
    lesson: n-minus-one
    cases:
      - prompt: |
          Two libraries give different variances for the same five scores: one divides by 5, and the other
          by 4. Explain to a colleague why dividing by 5 tends to underestimate the population's variance.
          Would the choice matter for 5,000 scores?
        answer: |
          The distances are measured from the sample's own mean, which is the point that makes their squares
          add up to the least. The sum is therefore smaller than it would be from the true mean, by a factor of
          $(n-1)/n$ on average. That is 20% too low for five scores, and a negligible 0.02% for 5,000.
        points:
          - The sample's mean sits closer to the sample than the true mean does
          - So the squares come out too small, which dividing by n − 1 corrects
          - The difference is negligible for a large sample
      - prompt: |
          A benchmark was run only once. One library reports a variance of 0 for that single score, and
          another says that the variance is undefined. What does each divide by? Which is the better answer
          about how much runs vary, and why?
        answer: |
          The first divides by $n = 1$, and the second by $n - 1 = 0$. A single score is its own mean, so its
          deviation is zero however much runs vary. Fitting the mean has used the only degree of freedom.
          "Undefined" is the better answer: it takes at least two runs to see any spread.
        points:
          - One divides by n, and the other by n − 1, which is zero
          - A single score equals its own mean, whatever the true variance is
          - Undefined is better, since one run shows nothing about the spread

  - id: root-of-unbiased
    type: choice
    tags: [variance, bias]
    lesson: n-minus-one
    shuffle: false
    choices:
      - text: It is biased low
        correct: bias == "low"
        why: That follows from a function that bends downwards, as a square root or a logarithm does.
      - text: It is unbiased
        correct: bias == "none"
        why: That follows from a straight-line function, which only adds and multiplies by fixed numbers.
      - text: It is biased high
        correct: bias == "high"
        why: That follows from a function that bends upwards, as a square does, or 1 over a positive number.
    cases:
      - prompt: |
          An unbiased estimator of a variance of 100 gives 4 half the time, and 196 the other half. You take
          its square root to estimate the SD. What is true of that estimate?
        let: {bias: '"low"'}
        solution: |
          The roots are 2 and 14, which average 8, while the true SD is 10. For the same reason, the sample
          SD runs a little low.
      - prompt: |
          An unbiased estimator of an SD of 5 gives 3 half the time, and 7 the other half. You square it to
          estimate the variance. What is true of that estimate?
        let: {bias: '"high"'}
        solution: The squares are 9 and 49, which average 29, while the true variance is 25.
      - prompt: |
          An unbiased estimator of a variance of 4 square minutes gives 1 half the time, and 7 the other half.
          You multiply it by 60² to estimate the variance in square seconds. What is true of that estimate?
        let: {bias: '"none"'}
        solution: |
          The results are 3,600 and 25,200, which average 14,400. That is exactly 4 × 60². Only a fixed
          number was squared, and not the estimate.
      - prompt: |
          An unbiased estimator of a size of 100 gives 10 ten times in eleven, and 1,000 otherwise. You take
          its logarithm to base 10, to estimate the logarithm of the size. What is true of that estimate?
        let: {bias: '"low"'}
        solution: The logarithms are 1 and 3, which average (10 × 1 + 3) / 11 = 1.18, while the true one is 2.
      - prompt: |
          A job takes 4 seconds on average. An unbiased estimator of that time gives 2 half the time, and 6 the
          other half. You divide 60 by it to estimate the jobs done in a minute. What is true of that estimate?
        let: {bias: '"high"'}
        solution: The results are 30 and 10, which average 20, while the true figure is 60 / 4 = 15.
      - prompt: |
          An unbiased estimator of an error rate of 0.1 gives 0 three times in four, and 0.4 otherwise. You
          subtract it from 1 to estimate the accuracy. What is true of that estimate?
        let: {bias: '"none"'}
        solution: The results are 1 and 0.6, which average 0.75 × 1 + 0.25 × 0.6 = 0.9. That is the true accuracy.

  - id: bernoulli-mle
    type: parts
    tags: [likelihood]
    lesson: likelihood
    let:
      n: integers(15, 41)
      k: binomial(n, uniform(0.15, 0.5))
      claimed: pick([0.1, 0.2, 0.25, 0.4, 0.5])
      mle: k / n
      at_claim: k * log(claimed) + (n - k) * log(1 - claimed)
      at_peak: k * log(mle) + (n - k) * log(1 - mle)
    require:
      - 2 <= k < n / 2
      - 0.4 < at_peak - at_claim < 4
    data: [n, k, claimed]
    prompt: |
      A flaky test failed in {{ k }} of {{ n }} independent runs. Its owner says that it fails with
      probability {{ claimed }}. Use natural logs, and the likelihood of this exact sequence of runs
      (no binomial coefficient).
    parts:
      - id: owner
        type: numeric
        prompt: What is the log-likelihood of the owner's figure?
        answer: at_claim
        decimals: 1
        mistakes:
          - answer: at_claim / log(10)
            name: base 10 for natural log
            why: That uses logs to base 10. `log` is the natural one.
          - answer: k * log(claimed)
            name: one outcome only
            why: The runs that passed are data too. Each adds $\log(1 - p)$.
          - answer: at_claim + log(choose(n, k))
            name: count for sequence
            why: That includes the binomial coefficient, which counts every order of the runs.
      - id: p
        type: numeric
        prompt: What is the maximum likelihood estimate of the probability of failure?
        answer: mle
        decimals: 3
        mistakes:
          - answer: k / (n - k)
            name: odds for probability
            why: That is failures over passes, the odds. Divide by all the runs.
          - answer: 1 - mle
            name: the other side
            why: That is the probability of passing.
      - id: peak
        type: numeric
        prompt: What is the log-likelihood at that estimate?
        answer: at_peak
        decimals: 1
        follow: k * log(p) + (n - k) * log(1 - p)
    hints:
      - Each failure adds $\log p$, and each pass adds $\log(1 - p)$.
    solution: |
      At {{ claimed }}, `{{ k }} * log({{ claimed }}) + {{ n - k }} * log({{ 1 - claimed }})` is {{ at_claim:.2f }}.
      The MLE is {{ k }}/{{ n }} = {{ mle:.3f }}, and
      `{{ k }} * log({{ k }}/{{ n }}) + {{ n - k }} * log({{ n - k }}/{{ n }})` is {{ at_peak:.2f }}.

      So these runs are {{ exp(at_peak - at_claim):.1f }} times as probable under the MLE as under the
      owner's figure. The MLE always fits best, so that alone does not prove the owner wrong.

  - id: what-likelihood-compares
    type: choice
    tags: [likelihood]
    lesson: likelihood
    prompt: '{{ finding }} A colleague concludes: "{{ claim }}" What do you make of that?'
    choices:
      - text: It follows from what was found, with nothing more assumed
        correct: fault == "none"
        why: A claim follows when it only says how probable the data are, at rates that were tried.
      - text: It turns a probability of the data into one of the rate
        correct: fault == "reversed"
        why: That is the fault when a claim says how probable a rate is, which also depends on what was plausible beforehand.
      - text: It assumes too much about the fit of values left untried
        correct: fault == "untried"
        why: That is the fault when a claim about the peak rests on the likelihood at a few points.
    cases:
      - let:
          finding: '"For your click data, the likelihood at a rate of 0.3 is five times that at 0.2."'
          claim: '"The odds are five to one that the rate is 0.3 rather than 0.2."'
          fault: '"reversed"'
        solution: |
          The clicks are five times as probable at 0.3. If rates near 0.3 were very rare beforehand, 0.2
          could still be the better bet.
      - let:
          finding: '"For your crash data, the log-likelihood is −40 at a rate of 0.1, and −43 at 0.2."'
          claim: '"These results are about 20 times as probable at 0.1 as at 0.2."'
          fault: '"none"'
        solution: The logs differ by 3, and `exp(3)` is about 20. The claim is about the data, at the two rates tried.
      - let:
          finding: '"You work out the likelihood of your sales data at rates of 0.1, 0.5 and 0.9. It is highest at 0.5."'
          claim: '"The maximum likelihood estimate is 0.5."'
          fault: '"untried"'
        solution: The best of three values need not be the peak. Data with a share of 0.4 or 0.6 also put 0.5 first.
      - let:
          finding: '"A model passes both of two independent tasks. At a success rate of 0.9, the likelihood is 0.81."'
          claim: '"There is an 81% chance that its success rate is 0.9."'
          fault: '"reversed"'
        solution: |
          The 0.81 is the chance of two passes, supposing a rate of 0.9. The likelihood at a rate of 1 is 1,
          so these figures cannot be the chances of the rates: they add to more than 100%.
      - let:
          finding: '"A test fails in three independent runs out of three. At a failure rate of 0.5, the likelihood is 0.125."'
          claim: '"A test that fails half the time gives this result about once in eight tries."'
          fault: '"none"'
        solution: That is just what a likelihood is, the probability of these data at a given rate.
      - let:
          finding: '"For your defect data, the likelihood at a rate of 0.02 is a million times that at 0.2."'
          claim: '"No rate can fit these data much better than 0.02 does."'
          fault: '"untried"'
        solution: |
          One rate can beat another by far while both fit badly. A third, such as 0.05, may beat 0.02 by
          far in its turn.

  - id: read-the-likelihood
    type: choice
    tags: [likelihood]
    lesson: likelihood
    let:
      a_more: pick([true, false])
      a_higher: pick([true, false])
      few: pick([10, 12, 16])
      many: pick([120, 160, 200])
      low: uniform(0.22, 0.38)
      high: uniform(0.62, 0.78)
      n: '[many, few] if a_more else [few, many]'
      k: round(n * ([high, low] if a_higher else [low, high]))
      mle: k / n
      p: linspace(0, 1, 101)
      a: round((p / mle[0])^k[0] * ((1 - p) / (1 - mle[0]))^(n[0] - k[0]), 3)
      b: round((p / mle[1])^k[1] * ((1 - p) / (1 - mle[1]))^(n[1] - k[1]), 3)
    prompt: |
      Two models were each tried on some tasks. Here is the likelihood of each one's success rate,
      scaled to peak at 1. How does A compare with B?

      {{ panels(line(p, a, title="A", x_label="success rate", y_label="likelihood"), line(p, b, title="B", x_label="success rate", y_label="likelihood")) }}
    shuffle: false
    choices:
      - text: A has the higher MLE, from more tasks
        correct: a_higher and a_more
        why: That shows as A's peak being further right, and narrower.
      - text: A has the higher MLE, from fewer tasks
        correct: a_higher and not a_more
        why: That shows as A's peak being further right, and wider.
      - text: A has the lower MLE, from more tasks
        correct: not a_higher and a_more
        why: That shows as A's peak being further left, and narrower.
      - text: A has the lower MLE, from fewer tasks
        correct: not a_higher and not a_more
        why: That shows as A's peak being further left, and wider.
    hints:
      - The MLE is where a curve peaks. What does more data do to the peak's width?
    solution: |
      A succeeded on {{ k[0] }} of {{ n[0] }} tasks, so its curve peaks at {{ mle[0]:.2f }}. B succeeded
      on {{ k[1] }} of {{ n[1] }}, and peaks at {{ mle[1]:.2f }}. More data rules out more rates, so the
      larger sample has the narrower curve.

  - id: no-failures-yet
    type: choice
    tags: [likelihood]
    lesson: likelihood
    prompt: '{{ study }} The trials are independent. How does the likelihood at the claimed rate compare with its peak?'
    shuffle: false
    choices:
      - text: It is the peak, so the claim is the MLE
        correct: fit == "peak"
        why: The likelihood peaks at the observed share, $k/n$.
      - text: It is lower, but over a tenth as high
        correct: fit == "near"
        why: That holds when the claim differs from $k/n$, but the sample is too small to tell the two apart.
      - text: It is far lower, under a thousandth as high
        correct: fit == "far"
        why: That holds when the claimed rate makes these data very much less probable than $k/n$ does.
    cases:
      - let:
          study: '"A new deploy script has run 10 times and never failed. A critic claims that it fails 10% of the time."'
          fit: '"near"'
        solution: |
          The MLE is 0, where the likelihood is 1. At 10% it is $0.9^{10} = 0.35$, so ten clean runs say
          little against the critic.
      - let:
          study: '"A backup has been restored 200 times and never failed. A critic claims that it fails 10% of the time."'
          fit: '"far"'
        solution: The MLE is 0, where the likelihood is 1. At 10% it is $0.9^{200}$, which is under one in a billion.
      - let:
          study: '"A parser has been tried on 3 files and never failed. Its author claims that its failure rate is 0."'
          fit: '"peak"'
        solution: |
          The likelihood is $(1-p)^3$, which is highest at 0. That makes the claim the MLE, but does not
          make it true: a rate of 30% still has a likelihood of 0.34.
      - let:
          study: '"Two of 4 visitors clicked on a banner. Its designer claims a click rate of 30%."'
          fit: '"near"'
        solution: |
          The MLE is 0.5, where the likelihood is $0.5^4 = 0.0625$. At 30% it is
          $0.3^2 \times 0.7^2 = 0.0441$, or 0.71 of the peak.
      - let:
          study: '"A sensor gave 1 false reading in 500. Its maker claims that its rate of false readings is 0."'
          fit: '"far"'
        solution: |
          The claim is very near the MLE of 0.002. But a false reading is impossible at a rate of 0, so
          the likelihood there is exactly 0.
      - let:
          study: '"Of 400 messages, 100 were spam. An analyst claims a spam rate of 25%."'
          fit: '"peak"'
        solution: |
          The MLE is 100/400, which is the claim. The likelihood there is a tiny number, as it is for any
          long run of mixed results. Only its size beside other rates' matters.

  - id: variance-floor
    type: parts
    tags: [cramer-rao, efficiency]
    lesson: cramer-rao
    let:
      p: pick([0.1, 0.15, 0.2, 0.25, 0.3, 0.4])
      n: pick([50, 80, 120, 150, 200, 300])
      lowest: sqrt(p * (1 - p) / n)
      claim: round(lowest * pick([uniform(0.5, 0.8), uniform(1.15, 1.5)]), 3)
    data: [p, n, claim]
    prompt: |
      A vendor's tool estimates an error rate from {{ n }} independent pass-or-fail checks, and nothing
      else. The vendor says that it is unbiased at every rate, and that at a true rate of {{ p }} its
      estimates have an SD of {{ claim }}.
    parts:
      - id: bound
        type: numeric
        prompt: At that rate, what is the smallest SD that the Cramér–Rao bound allows, as a proportion?
        answer: lowest
        decimals: 4
        mistakes:
          - answer: lowest^2
            name: variance for SD
            why: That is the bound on the variance. Take its square root.
          - answer: sqrt(p * (1 - p))
            name: SD for SE
            why: That is the bound for one check. Information adds up over all $n$.
      - id: verdict
        type: choice
        prompt: What do you make of the claim?
        shuffle: false
        choices:
          - text: It cannot be right
            correct: claim < lowest
            follow: claim < bound
            why: That holds when the claimed SD is under the floor.
          - text: It is possible, but the plain share $k/n$ does better
            correct: claim > lowest
            follow: claim > bound
            why: That holds when the claimed SD is above the floor, which $k/n$ reaches.
          - text: It is possible, and it improves on the plain share $k/n$
            why: The plain share is already on the floor, so no unbiased rule improves on it.
    hints:
      - One check carries information $1/(p(1-p))$. The variance is at least 1 over the total.
    solution: |
      The variance is at least $p(1-p)/n$, so the SD is at least
      $\sqrt{{{ p }} \times {{ 1 - p }} / {{ n }}} = {{ lowest:.4f }}$.

      {{ "The claimed SD is below that. Either the tool is biased or it is noisier than they say." if claim < lowest else "The claimed SD is above that, so it is possible. But counting failures and dividing by n already reaches the floor." }}

  - id: under-the-floor
    type: choice
    tags: [cramer-rao, bias]
    lesson: cramer-rao
    prompt: |
      For 100 independent trials at a true rate of 0.2, the Cramér–Rao floor is an SD of 0.04.
      {{ report }} How does that square with the floor?
    choices:
      - text: The rule gets under it by accepting some bias
        correct: reason == "bias"
        why: That explains a lower SD when the rule pulls its estimates towards a fixed value.
      - text: The rule gets under it by drawing on further data
        correct: reason == "data"
        why: That explains a lower SD when the rule sees more than these 100 results.
      - text: The rule cannot get under it, so the report is wrong
        correct: reason == "impossible"
        why: That holds when a lower SD is claimed for a rule that is unbiased at every rate and sees only these results.
      - text: The rule is above it, so there is nothing to explain
        correct: reason == "above"
        why: That holds when the SD is over 0.04, which is a variance over 0.0016.
    cases:
      - let:
          report: '"A colleague counts the successes, adds 10 and divides by 120, and reports an SD of 0.033."'
          reason: '"bias"'
        solution: |
          The rule averages (20 + 10) / 120 = 0.25, so it is biased, and that floor does not apply. The
          added trials are made up, and carry no information about the rate.
      - let:
          report: '"A colleague pools them with 300 earlier trials at the same rate, takes the plain share, and reports an SD of 0.02."'
          reason: '"data"'
        solution: The rule is unbiased, but it rests on 400 trials. Their floor is an SD of 0.02, which it reaches.
      - let:
          report: '"A colleague feeds just these results to a neural network, and reports that it is unbiased at every rate, with an SD of 0.03 at this one."'
          reason: '"impossible"'
        solution: |
          The bound covers every unbiased rule, however elaborate. Either the network is biased, or its SD
          is larger than reported.
      - let:
          report: '"A colleague has a secret formula for these results, and reports that it is unbiased at every rate, with a variance of 0.002 at this one."'
          reason: '"above"'
        solution: |
          A variance of 0.002 is an SD of 0.045. That is possible, and it is worse than the plain share.
          Compare an SD with an SD, and a variance with a variance.

  - id: cleverer-formula
    type: open
    tags: [cramer-rao, efficiency]
    lesson: cramer-rao
    cases:
      - prompt: |
          Accuracy measured on 200 independent examples is too noisy for your needs. A colleague wants to
          spend a week finding an unbiased formula that gets a steadier estimate from the same 200
          right-or-wrong results. What do you tell them, and what would work instead?
        answer: |
          No such formula exists. The Cramér–Rao bound puts a floor of $p(1-p)/n$ under the variance of any
          unbiased estimator, and the plain share is already on it. Label more examples, bring in other
          information, or accept some bias in return for less variance.
        points:
          - The Cramér–Rao bound puts a floor under the variance of every unbiased estimator
          - The plain share already reaches it
          - What works is more data, other information or some bias
      - prompt: |
          A script scores 200 independent examples from one source, in a batch of 20 and a batch of 180, and
          reports the plain average of the two accuracies. Its author says: "It is unbiased, so by the
          Cramér–Rao bound no unbiased formula can be steadier." Is that right? What would you do?
        answer: |
          No. The bound is a floor, and an unbiased rule can lie far above it. This one gives half the weight
          to 20 examples, so its variance is about 2.8 times the floor. Count the right answers in both
          batches and divide by 200. That is unbiased too, and it reaches the floor.
        points:
          - Being unbiased does not put a rule on the floor
          - The small batch gets too much weight, which adds variance
          - The plain share of all 200 is steadier, and reaches the floor
