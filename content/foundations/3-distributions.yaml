bank: distributions
title: Distributions

lessons:
  - id: binomial
    title: 'Counting successes: the binomial'
    needs: [probability/independence, probability/expected-value]
    seed: 1
    let:
      n: integers(5, 8)
      p: pick([0.2, 0.3, 0.4])
      one_order: p^2 * (1 - p)^(n - 2)
      k: arange(n + 1)
    text: |
      A **distribution** lists the values that a random variable can take, with their probabilities.
      A few distributions turn up so often that they have names.

      A **trial** is one try with two outcomes, and the one that you count is called a **success**.
      The number of successes $X$ is **binomial** when three things hold: the number of trials $n$ is
      fixed, the trials are independent, and each has the same chance of success $p$. Then

      $$P(X = k) = \binom{n}{k} p^k (1 - p)^{n - k}$$

      Here $\binom{n}{k}$, read "$n$ choose $k$", is the number of ways to pick which $k$ trials
      succeed. Multiply $k$ numbers counting down from $n$, and divide by $k$ numbers counting up
      from 1. So 6 choose 3 is (6 × 5 × 4) / (1 × 2 × 3) = 20. Any number choose 0 is 1.

      The mean of $X$ is $np$, and its standard deviation (SD) is $\sqrt{np(1 - p)}$.

      ## Worked example

      A player takes {{ n }} independent shots, and each scores with probability {{ p }}. What is the
      chance that exactly 2 score?

      1. One way is to score twice and then miss {{ n - 2 }} times. Independent chances multiply, so
         it has probability ${{ p }}^2 \times {{ 1 - p }}^{{{ n - 2 }}} = {{ one_order:.6f }}$.
      2. The two goals can fall in ({{ n }} × {{ n - 1 }}) / (1 × 2) = {{ choose(n, 2) }} ways, and
         each is just as likely.
      3. The chance is {{ choose(n, 2) }} × {{ one_order:.6f }} = {{ binomial_pmf(2, n, p):.3f }}.

      {{ bars(k, binomial_pmf(k, n, p), x_label="goals", y_label="probability") }}

      In the scratchpad (ctrl+r), `binomial_pmf(k, n, p)` is the chance of exactly $k$.
      `binomial_cdf(k, n, p)` is the **cumulative** chance, of $k$ or fewer.

      ## The usual mistake

      "At least 2" is taken to be 1 minus the chance of 2 or fewer, which throws away 2 itself. The
      opposite of "at least 2" is "1 or fewer", so here the chance is
      1 − {{ binomial_cdf(1, n, p):.4f }} = {{ 1 - binomial_cdf(1, n, p):.4f }}.

      ## In Python

      ```python
      from scipy import stats

      goals = stats.binom(n={{ n }}, p={{ p }})
      print(goals.pmf(2))  # {{ binomial_pmf(2, n, p):.4f }}
      print(1 - goals.cdf(1))  # {{ 1 - binomial_cdf(1, n, p):.4f }}
      print(goals.mean(), goals.std())  # {{ n * p:.1f }} and {{ sqrt(n * p * (1 - p)):.3f }}
      ```

  - id: geometric
    title: 'Trying until it works: the geometric'
    needs: [binomial]
    seed: 1
    let:
      p: pick([0.1, 0.2, 0.4])
    text: |
      Repeat independent trials, each with the same chance of success $p$, and stop at the first
      success. The number of trials $X$, counting that last one, is **geometric**.

      The first success comes on trial $k$ if $k - 1$ failures are followed by a success:

      $$P(X = k) = (1 - p)^{k - 1} p$$

      You need more than $k$ trials if the first $k$ all fail, which has probability $(1 - p)^k$. The
      mean number of trials is $1/p$. Even so, the likeliest single value is always 1, since every
      later value needs a failure first.

      ## Worked example

      Each cereal box holds a prize with probability {{ p }}, independently of the others.

      1. A box has no prize with probability 1 − {{ p }} = {{ 1 - p }}.
      2. The first prize is in the third box with probability
         ${{ 1 - p }}^2 \times {{ p }} = {{ geometric_pmf(3, p):.3f }}$.
      3. The first three are all empty with probability ${{ 1 - p }}^3 = {{ (1 - p)^3:.3f }}$, so a
         prize comes within three boxes with probability {{ geometric_cdf(3, p):.3f }}.
      4. On average it takes 1 / {{ p }} = {{ 1 / p }} boxes.

      In the scratchpad, these chances are `geometric_pmf(3, {{ p }})` and `geometric_cdf(3, {{ p }})`.

      ## The usual mistake

      After a run of failures, a success is thought to be due. Independent trials are **memoryless**:
      the next box still has a chance of {{ p }}, and the mean number of further boxes is still
      {{ 1 / p }}. Failures do change the chances when trials are not independent, as when you draw
      from a small pile and put nothing back.

      ## In Python

      Some books count only the failures, which is one fewer. scipy counts the trials, as this course does.

      ```python
      from scipy import stats

      boxes = stats.geom(p={{ p }})
      print(boxes.pmf(3))  # {{ geometric_pmf(3, p):.3f }}
      print(boxes.cdf(3))  # {{ geometric_cdf(3, p):.3f }}
      print(boxes.mean())  # {{ 1 / p:.1f }}
      ```

  - id: poisson
    title: 'Counting events: the Poisson'
    needs: [binomial]
    seed: 1
    let:
      rate: pick([6, 9, 12])
      m: rate / 3
    text: |
      Some counts have no fixed number of trials, such as the calls to a desk in an hour. Suppose that
      events come singly, independently, and at a steady average **rate**. The number $X$ in a fixed
      stretch of time or space is then **Poisson**. Its mean $\lambda$ (lambda) is the rate times the
      length of the stretch, and

      $$P(X = k) = \frac{e^{-\lambda} \lambda^k}{k!}$$

      The number $e$ is about 2.718, and the scratchpad writes $e^x$ as `exp(x)`. The **factorial**
      $k!$ is $1 \times 2 \times \dots \times k$, and $0!$ is 1. So the chance of no events is
      $e^{-\lambda}$.

      A Poisson count's variance equals its mean, so its SD is $\sqrt{\lambda}$. That gives a check on
      real counts. Bursts make the variance larger than the mean, and so does an average rate that
      differs from one stretch to the next. Events that keep to a timetable make it smaller.

      ## Worked example

      A desk gets {{ rate }} calls an hour on average. What is the chance of exactly 2 in 20 minutes?

      1. Twenty minutes is a third of an hour, so $\lambda = {{ rate }}/3 = {{ m }}$.
      2. The chance of no calls is $e^{-{{ m }}} = {{ exp(-m):.5f }}$.
      3. The chance of exactly 2 is ${{ exp(-m):.5f }} \times {{ m }}^2 / 2 = {{ poisson_pmf(2, m):.3f }}$.

      In the scratchpad that is `poisson_pmf(2, {{ m }})`, and `poisson_cdf(2, {{ m }})` is the chance
      of 2 or fewer.

      ## The usual mistake

      The rate is put into the formula as it stands. Using {{ rate }} here answers a question about a
      whole hour. Always find the mean count for the stretch that is asked about.

      ## In Python

      ```python
      from scipy import stats

      calls = stats.poisson(mu={{ rate }} * 20 / 60)
      print(calls.pmf(2))  # {{ poisson_pmf(2, m):.3f }}
      print(calls.cdf(2))  # {{ poisson_cdf(2, m):.3f }}
      print(calls.mean(), calls.var())  # {{ m:.1f }} and {{ m:.1f }}
      ```

  - id: normal
    title: Normal areas and percentiles
    needs: [describing/spread, describing/histograms, probability/events]
    seed: 1
    let:
      heavy: pick([516, 524, 528])
      z: (heavy - 500) / 20
      grid: linspace(430, 570, 141)
    text: |
      A measured amount can take any value in a range, so its distribution is drawn as a **density
      curve**. The probability of a range is the *area* under the curve over that range, and the whole
      area is 1. A single exact value has no area, so "below" and "at most" have the same chance.

      The **normal** distribution is a symmetric bell, fixed by its mean $\mu$ (mu) and its SD
      $\sigma$ (sigma). About 68% of it lies within 1 SD of the mean, 95% within 2, and 99.7% within 3.

      For other areas, find the z-score $z = (x - \mu)/\sigma$, which counts SDs above the mean. The
      z-scores follow the **standard normal**, with mean 0 and SD 1. In the scratchpad,
      `normal_cdf(z)` is the area below $z$. The area beyond a value, out to one end, is a **tail**.

      A **percentile** goes the other way: the 90th is the value with 90% of the area below it.
      `normal_quantile(0.9)` gives its z-score, and then $x = \mu + z\sigma$.

      ## Worked example

      The weights of loaves are normal, with mean 500 g and SD 20 g. What share weigh over {{ heavy }} g?

      {{ density(grid, normal_pdf(grid, 500, 20), above=heavy, x_label="weight (g)") }}

      1. The z-score is ({{ heavy }} − 500) / 20 = {{ z }}.
      2. The area below it is {{ normal_cdf(z):.4f }}.
      3. The area above it is 1 − {{ normal_cdf(z):.4f }} = {{ 1 - normal_cdf(z):.4f }}.

      For the share between two weights, subtract the smaller area below from the larger. For the
      weight that only 10% exceed, take the 90th percentile: 500 + 1.282 × 20 = 525.6 g.

      ## The usual mistake

      The area below is reported when the area above was wanted. Sketch the bell and shade it first.
      A tail that does not reach the mean must be less than a half.

      ## In Python

      ```python
      from scipy import stats

      weight = stats.norm(loc=500, scale=20)
      print(weight.sf({{ heavy }}))  # {{ 1 - normal_cdf(z):.4f }} above
      print(weight.ppf(0.9))  # {{ normal_quantile(0.9, 500, 20):.1f }}
      ```

  - id: exponential
    title: 'Waiting for an event: the exponential'
    needs: [poisson, geometric, normal]
    seed: 1
    let:
      rate: pick([4, 5, 6])
      m: 60 / rate
      grid: linspace(0, 60, 121)
    text: |
      When events come singly, independently and at a steady rate, their count is Poisson. The *time*
      until the next one is **exponential**. Its mean $m$ is 1 divided by the rate.

      A wait is longer than $t$ when no event comes in that time. The mean count in that time is
      $t/m$, so the Poisson chance of no events gives

      $$P(\text{wait} > t) = e^{-t/m}$$

      Short waits are the commonest, and there is a long tail to the right. The SD equals the mean,
      and the median is only $0.693\,m$. Like the geometric, the exponential is memoryless: however
      long you have waited, the further wait has the same distribution as a fresh one. So it is a poor
      model for things that wear out, or that keep to a timetable.

      ## Worked example

      Empty taxis pass at random, at {{ rate }} an hour. What is the chance of waiting over 20 minutes?

      {{ density(grid, exponential_pdf(grid, m), above=20, x_label="wait (minutes)") }}

      1. The mean wait is 60 / {{ rate }} = {{ m }} minutes.
      2. The chance is $e^{-20/{{ m }}} = {{ exp(-20 / m):.3f }}$, which is `exp(-20 / {{ m }})` in the
         scratchpad.
      3. A taxi comes within 20 minutes with probability 1 − {{ exp(-20 / m):.3f }} =
         {{ 1 - exp(-20 / m):.3f }}.

      ## The usual mistake

      Half of the waits are assumed to be longer than the mean. Only $e^{-1}$ of them are, which is
      37%. A few very long waits pull the mean above the median.

      ## In Python

      scipy's `scale` is the mean, not the rate.

      ```python
      from scipy import stats

      wait = stats.expon(scale=60 / {{ rate }})
      print(wait.sf(20))  # {{ exp(-20 / m):.3f }}
      print(wait.median())  # {{ m * log(2):.2f }}
      ```

  - id: choosing-a-model
    title: Choosing a model, and checking it with a Q-Q plot
    needs: [binomial, geometric, poisson, normal, exponential, describing/quartiles]
    let:
      waits: '[0.4, 1.1, 2.3, 3.5, 5.2, 6.8, 9.4, 12, 17, 25, 41]'
      z: normal_quantile((arange(11) + 0.5) / 11)
    text: |
      A **model** is a distribution that you assume for your data. Choose it from how they arise.

      | What is recorded | Model |
      |---|---|
      | successes in a fixed number of trials | binomial |
      | trials up to the first success | geometric |
      | events in a fixed stretch | Poisson |
      | time until the next event | exponential |
      | a sum of many small, independent effects | normal |

      Then check it. A **normal Q-Q plot** sets the sorted data, up the side, against the z-scores
      expected of a normal sample of that size, along the bottom. Q stands for **quantile**, which is
      a percentile written as a share. Compare the two ends with the straight line.

      | Left end | Right end | Shape |
      |---|---|---|
      | near the line | near the line | close to normal |
      | above | above | skewed right: a long tail of high values |
      | below | below | skewed left: a long tail of low values |
      | below | above | **heavy tails**: more extremes than a normal has |
      | above | below | **light tails**: fewer extremes than a normal has |

      ## Worked example

      Eleven waits, in sorted order, are {{ waits }} minutes.

      1. Cut the standard normal into 11 slices of equal area. The first has its middle at an area of
         0.5 / 11, where $z = {{ z[0]:.2f }}$.
      2. Plot the smallest wait, {{ waits[0] }}, at that $z$. Go on slice by slice, up to the largest,
         {{ waits[-1] }}, at $z = {{ z[-1]:.2f }}$.
      3. Compare the ends with the line. Both lie above it, so the points bend upwards. These waits are
         skewed to the right, and a normal model fits them poorly.

      {{ qqplot(waits) }}

      ## The usual mistake

      Every wobble is read as a fault. Truly normal samples wobble too, most of all at the ends and
      when they are small. Look for a steady bend. Nor does a straight plot prove that the population
      is normal, least of all in tails that the sample does not reach.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      waits = np.sort([{{ waits }}])
      z = stats.norm.ppf((np.arange(11) + 0.5) / 11)
      print(z[0], waits[0])  # {{ z[0]:.2f }} and {{ waits[0]:.1f }}
      print(z[-1], waits[-1])  # {{ z[-1]:.2f }} and {{ waits[-1]:.1f }}
      # To draw one with matplotlib: stats.probplot(waits, plot=plt)
      ```

questions:
  - id: is-it-binomial
    type: choice
    tags: [binomial]
    lesson: binomial
    prompt: '{{ story }} Is that count binomial?'
    choices:
      - text: Yes, every condition holds
        correct: fault == "none"
        why: A binomial count has a fixed number of independent trials, with one chance of success.
      - text: No, the number of trials is not fixed
        correct: fault == "number"
        why: This fault arises when the results decide how many trials there are.
      - text: No, the trials are not independent
        correct: fault == "linked"
        why: This fault arises when one trial's result tells you something about another's.
      - text: No, the trials are independent but have unequal chances
        correct: fault == "chance"
        why: This fault arises when some trials are more likely to succeed than others from the start.
    cases:
      - let: {fault: '"none"', story: '"A student guesses blindly on 20 questions, each with four options, and counts the right answers."'}
        solution: There are 20 independent trials, each with a chance of 1/4.
      - let: {fault: '"number"', story: '"You roll a fair die until it has shown three sixes, and count the rolls that were not sixes."'}
        solution: The rolls are independent and alike, but there could be any number of them from 3 upwards.
      - let: {fault: '"linked"', story: '"You take 5 socks at random from a drawer of 4 red and 4 blue, putting none back, and count the red ones."'}
        solution: Each red sock that you take leaves fewer red ones for the next draw.
      - let: {fault: '"chance"', story: '"A student guesses blindly on 10 true-or-false questions and 10 with five options, and counts the right answers."'}
        solution: Ten trials have a chance of 1/2 and ten have a chance of 1/5, so there is no single $p$.
      - let: {fault: '"none"', story: '"You draw a card from a shuffled pack 12 times, putting it back and reshuffling each time, and count the hearts."'}
        solution: Putting the card back makes the 12 draws independent, each with a chance of 1/4.
      - let: {fault: '"linked"', story: '"Ten friends all ride the same bus to school, and it is late one day in five. You count how many of them arrive late tomorrow."'}
        solution: If one friend is late, the others almost surely are too.

  - id: exactly-k
    type: numeric
    tags: [binomial]
    lesson: binomial
    let:
      n: integers(6, 11)
      p: integers(4, 15) / 20
      k: integers(2, 6)
      chance: binomial_pmf(k, n, p)
    require: [chance > 0.05]
    prompt: |
      You plant {{ n }} seeds. Each sprouts with probability {{ p }}, independently of the others. What
      is the probability that exactly {{ k }} sprout?
    answer: chance
    decimals: 3
    mistakes:
      - name: one order only
        answer: p^k * (1 - p)^(n - k)
        why: That is the chance that one particular set of {{ k }} seeds sprouts. Multiply by the number of such sets.
      - name: cumulative for exact
        answer: binomial_cdf(k, n, p)
        why: That is the chance of {{ k }} or fewer.
    hints:
      - Find the chance of one particular arrangement, and multiply by the number of arrangements.
    solution: |
      The count is binomial. There are {{ choose(n, k) }} ways to choose which {{ k }} seeds sprout, so
      the chance is ${{ choose(n, k) }} \times {{ p }}^{{{ k }}} \times {{ 1 - p }}^{{{ n - k }}} = {{ chance:.3f }}$.
      The scratchpad gives it as `binomial_pmf({{ k }}, {{ n }}, {{ p }})`.

  - id: binomial-tail
    type: numeric
    tags: [binomial]
    lesson: binomial
    let:
      n: integers(10, 21)
      p: pick([0.1, 0.15, 0.2, 0.25])
      k: integers(2, 5)
      below: binomial_cdf(last, n, p)
      slipped: binomial_cdf(2 * k - 1 - last, n, p)
      chance: 1 - below if upper else below
    require: [0.05 < below < 0.95, abs(below - 0.5) > 0.02]
    prompt: |
      A clinic books {{ n }} patients. Each fails to come with probability {{ p }}, independently of the
      others. What is the probability that {{ words }} {{ k }} fail to come?
    answer: chance
    decimals: 3
    mistakes:
      - name: the boundary on the wrong side
        answer: 1 - slipped if upper else slipped
        why: Check whether "{{ words }} {{ k }}" includes {{ k }} itself.
      - name: the opposite event
        answer: 1 - chance
        why: That is the chance that this does not happen.
    hints:
      - List the counts that qualify. `binomial_cdf(k, n, p)` adds up the chances from 0 to k.
    solution: |
      Here "{{ words }} {{ k }}" {{ "is the opposite of" if upper else "means" }} {{ last }} or fewer.
      `binomial_cdf({{ last }}, {{ n }}, {{ p }})` gives {{ below:.3f }}{{ ", and 1 minus that is " + text(chance, ".3f") if upper else "" }}.
    cases:
      - let: {words: '"at least"', last: k - 1, upper: true}
      - let: {words: '"at most"', last: k, upper: false}
      - let: {words: '"more than"', last: k, upper: true}
      - let: {words: '"fewer than"', last: k - 1, upper: false}

  - id: binomial-mean-and-sd
    type: parts
    tags: [binomial]
    lesson: binomial
    let:
      n: 20 * integers(4, 26)
      p: pick([0.15, 0.2, 0.3, 0.35, 0.4, 0.6])
      variance: n * p * (1 - p)
    prompt: |
      A charity writes to {{ n }} people. Each replies with probability {{ p }}, independently of the
      others.
    parts:
      - id: expected
        type: numeric
        prompt: What is the mean number of replies?
        answer: n * p
        kind: count
      - id: spread
        type: numeric
        prompt: What is the SD of the number of replies?
        answer: sqrt(variance)
        decimals: 2
        mistakes:
          - name: variance for SD
            answer: variance
            why: That is the variance. Take its square root.
          - name: the chance of failure left out
            answer: sqrt(n * p)
            why: The variance is $np(1 - p)$, so multiply by {{ 1 - p }} before taking the root.
    hints:
      - A binomial count has mean $np$ and variance $np(1 - p)$.
    solution: |
      The mean is {{ n }} × {{ p }} = {{ n * p }}. The variance is {{ n * p }} × {{ 1 - p }} =
      {{ variance }}, and its square root is {{ sqrt(variance):.2f }}. That is roughly how far the
      count tends to fall from its mean.

  - id: first-success
    type: parts
    tags: [geometric]
    lesson: geometric
    let:
      p: integers(11, 40) / 100
      k: integers(3, 7)
    prompt: |
      Each time that you ring a busy ticket office, you get through with probability {{ p }},
      independently of other calls. You ring until you get through.
    parts:
      - id: exactly
        type: numeric
        prompt: What is the probability that you first get through on call {{ k }}?
        answer: geometric_pmf(k, p)
        decimals: 4
        mistakes:
          - name: one failure too many
            answer: geometric_pmf(k + 1, p)
            why: Only {{ k - 1 }} failures come before a success on call {{ k }}.
          - name: the success in any position
            answer: binomial_pmf(1, k, p)
            why: That lets the success fall on any of the {{ k }} calls. It has to be the last.
      - id: within
        type: numeric
        prompt: What is the probability that you need at most {{ k }} calls?
        answer: geometric_cdf(k, p)
        decimals: 3
        mistakes:
          - name: the opposite event
            answer: (1 - p)^k
            why: That is the chance that all {{ k }} calls fail. Subtract it from 1.
          - name: chances added
            answer: k * p
            why: You make a later call only if the earlier ones fail, so it adds less than {{ p }} to the chance.
    hints:
      - Write out the run of failures and successes that each event needs.
    solution: |
      A first success on call {{ k }} is {{ k - 1 }} failures and then a success:
      ${{ 1 - p }}^{{{ k - 1 }}} \times {{ p }} = {{ geometric_pmf(k, p):.4f }}$.

      You need at most {{ k }} calls unless the first {{ k }} all fail:
      $1 - {{ 1 - p }}^{{{ k }}} = {{ geometric_cdf(k, p):.3f }}$.

  - id: is-it-due
    type: choice
    tags: [geometric]
    lesson: geometric
    prompt: '{{ story }} How does the chance of success on the next try compare with the chance on the first?'
    shuffle: false
    choices:
      - text: It is lower
        correct: change < 0
        why: The chance falls when the failures are evidence that success was hard to come by all along.
      - text: It is the same
        correct: change == 0
        why: The chance stays put when the tries are independent, with a known chance each.
      - text: It is higher
        correct: change > 0
        why: The chance rises when each failure removes one of the ways to fail.
    cases:
      - let: {change: 0, story: '"You need a six from a fair die, and have failed 11 times running."'}
        solution: The die has no memory, so the chance is still 1/6. The number of rolls is geometric.
      - let: {change: 1, story: '"One of 8 keys fits a lock. You try them in random order, setting aside each that fails, and 5 have failed."'}
        solution: The chance has gone from 1/8 to 1/3. The tries are not independent, so their number is not geometric.
      - let: {change: -1, story: '"Of two claw machines, one pays out on half of its tries and one never does. You picked one at random, and have failed on it 6 times."'}
        solution: The first try had a chance of 1/4. Six failures make it very likely that you picked the machine that never pays.
      - let: {change: 0, story: '"One of 8 keys fits a lock. In the dark you try one at random, and mix it back in if it fails. You have failed 5 times."'}
        solution: Every try is a fresh draw from all 8 keys, so the chance is still 1/8.

  - id: mean-is-no-promise
    type: open
    tags: [geometric, binomial]
    lesson: geometric
    cases:
      - prompt: |
          Each scratch card wins with probability 1/10, independently. A friend says, "Buy ten, and you
          are sure to win." What is right about the number ten, and what is the real chance of a win?
        answer: |
          Ten is the mean number of cards up to the first win, but it is no guarantee. All ten lose with
          probability $0.9^{10} = 0.35$, so the chance of at least one win is about 0.65.
        points:
          - Ten is the mean number of cards to a win (or ten cards give one win on average)
          - All ten can lose, with probability 0.9 to the power 10
          - The chance of a win is about 0.65
      - prompt: |
          It takes 6 rolls on average to get a six from a fair die. A friend concludes that the first
          six is more likely to come on roll 6 than on any other. Which roll is likeliest, and how can
          the mean be 6?
        answer: |
          Roll 1 is likeliest, with a chance of 1/6. Each later roll needs one more failure before it,
          so its chance is 5/6 of the one before. The mean is 6 because occasional long waits pull it up.
        points:
          - The first roll is the likeliest
          - Each later roll needs all the earlier ones to fail
          - The long right tail pulls the mean up

  - id: poisson-count
    type: parts
    tags: [poisson]
    lesson: poisson
    let:
      rate: integers(3, 21)
      minutes: pick([6, 9, 12, 15, 18, 24, 30, 45])
      m: rate * minutes / 60
      k: integers(2, 5)
    require: [1.1 < m < 4.1]
    prompt: |
      Customers enter a shop singly and independently, at a steady average of {{ rate }} an hour. The
      owner steps out for {{ minutes }} minutes.
    parts:
      - id: expected
        type: numeric
        prompt: What is the mean number of customers who come in that time?
        answer: m
        decimals: 2
      - id: chance
        type: numeric
        prompt: What is the probability that exactly {{ k }} come?
        answer: poisson_pmf(k, m)
        follow: poisson_pmf(k, expected)
        decimals: 3
        mistakes:
          - name: the rate not rescaled
            answer: poisson_pmf(k, rate)
            why: That is the chance for a whole hour. Use the mean for {{ minutes }} minutes.
          - name: cumulative for exact
            answer: poisson_cdf(k, m)
            why: That is the chance of {{ k }} or fewer.
    hints:
      - The count is Poisson, and its mean is the rate times the share of an hour.
    solution: |
      The mean is {{ rate }} × {{ minutes }} / 60 = {{ m }}. The Poisson chance of {{ k }} is
      $e^{-{{ m }}} \times {{ m }}^{{{ k }}} / {{ factorial(k) }} = {{ poisson_pmf(k, m):.3f }}$, where
      {{ factorial(k) }} is {{ k }} factorial.

  - id: at-least-one-flaw
    type: numeric
    tags: [poisson]
    lesson: poisson
    let:
      rate: integers(2, 9)
      metres: integers(10, 60)
      m: rate * metres / 100
    require: [0.4 < m < 2.6, abs(m - 0.7) > 0.01]
    prompt: |
      Flaws occur singly and independently along a cloth, at a steady average of {{ rate }} in every
      100 metres. What is the probability that a roll of {{ metres }} metres has at least one flaw?
    answer: 1 - exp(-m)
    decimals: 3
    mistakes:
      - name: the opposite event
        answer: exp(-m)
        why: That is the chance of no flaws. Subtract it from 1.
      - name: exactly one for at least one
        answer: poisson_pmf(1, m)
        why: That is the chance of exactly one flaw. Rolls with two or more count as well.
      - name: the mean for the probability
        answer: m
        why: That is the mean number of flaws, which is not a probability.
    hints:
      - Find the mean for one roll, and then the chance of no flaws.
    solution: |
      A roll has {{ rate }} × {{ metres }} / 100 = {{ m }} flaws on average. The Poisson chance of none is
      $e^{-{{ m }}} = {{ exp(-m):.3f }}$, so the chance of at least one is {{ 1 - exp(-m):.3f }}.

  - id: spread-of-counts
    type: choice
    tags: [poisson]
    lesson: poisson
    let:
      root: integers(5, 13)
      m: root^2
      s: round(root * ratio * uniform(0.98, 1.02), 1)
    prompt: |
      Over 200 days, the daily number of {{ things }} has a mean of {{ m }} and an SD of {{ s:.1f }}.
      How does that spread compare with a Poisson model's?
    shuffle: false
    choices:
      - text: The counts vary far less than Poisson counts
        correct: ratio < 1
        why: This holds when the variance is far below the mean, as for events that keep to a timetable.
      - text: The counts vary about as much as Poisson counts
        correct: ratio == 1
        why: This holds when the variance is near the mean, so that the SD is near the mean's square root.
      - text: The counts vary far more than Poisson counts
        correct: ratio > 1
        why: This holds when the variance is far above the mean, as for bursts or a rate that differs from day to day.
    solution: A Poisson count with mean {{ m }} has an SD of $\sqrt{{{ m }}} = {{ root }}$. These counts have {{ s:.1f }}.
    cases:
      - let: {ratio: 1, things: '"calls to a vet"'}
      - let: {ratio: 3, things: '"complaints to an airline"'}
      - let: {ratio: 0.3, things: '"lorries at a depot"'}

  - id: normal-area
    type: numeric
    tags: [normal]
    lesson: normal
    let:
      mu: 10 * integers(15, 31)
      sigma: pick([10, 20, 25])
      low: mu - integers(4, 2 * sigma)
      high: mu + integers(4, 2 * sigma)
      z_low: (low - mu) / sigma
      z_high: (high - mu) / sigma
      under_low: normal_cdf(z_low)
      under_high: normal_cdf(z_high)
    prompt: |
      The weights of a farm's apples are normal, with mean {{ mu }} g and SD {{ sigma }} g. What
      proportion of them weigh {{ range }} g?
    answer: area
    decimals: 3
    mistakes:
      - name: the other area
        answer: 1 - area
        why: That is the rest of the area. Sketch the bell, and shade the part that is asked for.
    hints:
      - Turn each weight into a z-score. `normal_cdf(z)` is the area below it.
    cases:
      - let: {range: '"more than " + text(high, ".0f")', area: 1 - under_high}
        solution: |
          The z-score is ({{ high }} − {{ mu }}) / {{ sigma }} = {{ z_high }}. The area below it is
          {{ under_high:.4f }}, so the area above is {{ area:.4f }}.
      - let: {range: '"between " + text(low, ".0f") + " and " + text(high, ".0f")', area: under_high - under_low}
        solution: |
          Subtracting {{ mu }} and dividing by {{ sigma }} gives z-scores of {{ z_low }} and
          {{ z_high }}. The areas below them are {{ under_low:.4f }} and {{ under_high:.4f }}, and the
          difference is about {{ area:.3f }}.
      - let: {range: '"less than " + text(low, ".0f")', area: under_low}
        solution: |
          The z-score is ({{ low }} − {{ mu }}) / {{ sigma }} = {{ z_low }}, and the area below it is
          {{ area:.4f }}.

  - id: normal-percentile
    type: numeric
    tags: [normal]
    lesson: normal
    let:
      mu: 10 * integers(40, 61)
      sigma: 5 * integers(8, 19)
      percent: pick([2, 5, 10, 15, 20, 25])
      z: normal_quantile(below)
    prompt: |
      Scores on an exam are normal, with mean {{ mu }} and SD {{ sigma }}. What score cuts off the
      {{ end }} {{ percent }}% of candidates?
    answer: mu + z * sigma
    decimals: 0
    mistakes:
      - name: the wrong tail
        answer: mu - z * sigma
        why: That cuts off {{ percent }}% at the other end.
      - name: the share split between two tails
        answer: mu + sign(z) * normal_quantile(1 - percent / 200) * sigma
        why: That leaves only {{ percent / 2 }}% in this tail. All {{ percent }}% belongs at one end.
    hints:
      - What share lies below the cut? `normal_quantile` turns that share into a z-score.
    solution: |
      The area below the cut is {{ below }}, and `normal_quantile({{ below }})` gives $z = {{ z:.4f }}$.
      The score is ${{ mu }} + {{ z:.4f }} \times {{ sigma }}$, or about {{ mu + z * sigma:.0f }}.
    cases:
      - let: {end: '"top"', below: 1 - percent / 100}
      - let: {end: '"bottom"', below: percent / 100}

  - id: rule-of-thumb
    type: choice
    tags: [normal]
    lesson: normal
    let:
      mu: 10 * integers(8, 20)
      sigma: integers(4, 13)
    shuffle: false
    choices:
      - {text: About 2.5%, correct: share == 2.5, why: That is one tail beyond 2 SDs.}
      - {text: About 5%, correct: share == 5, why: That is both tails beyond 2 SDs.}
      - {text: About 16%, correct: share == 16, why: That is one tail beyond 1 SD.}
      - {text: About 32%, correct: share == 32, why: That is both tails beyond 1 SD.}
    cases:
      - let: {share: 16}
        prompt: Journey times are normal, with mean {{ mu }} minutes and SD {{ sigma }}. What share take over {{ mu + sigma }} minutes?
        solution: That is 1 SD above the mean. About 68% lie within 1 SD, and half of the other 32% are above.
      - let: {share: 5}
        prompt: The lengths of rods are normal, with mean {{ mu }} mm and SD {{ sigma }}. What share fall outside {{ mu - 2 * sigma }} to {{ mu + 2 * sigma }} mm?
        solution: The limits are 2 SDs each side of the mean, and about 95% lie between them.
      - let: {share: 2.5}
        prompt: The lives of batteries are normal, with mean {{ mu }} hours and SD {{ sigma }}. What share last under {{ mu - 2 * sigma }} hours?
        solution: That is 2 SDs below the mean. About 95% lie within 2 SDs, and half of the other 5% are below.
      - let: {share: 32}
        prompt: The amounts of tea in a machine's cups are normal, with mean {{ mu }} ml and SD {{ sigma }}. What share fall outside {{ mu - sigma }} to {{ mu + sigma }} ml?
        solution: The limits are 1 SD each side of the mean, and about 68% lie between them.

  - id: exponential-wait
    type: numeric
    tags: [exponential]
    lesson: exponential
    let:
      rate: pick([3, 4, 5, 6, 10])
      m: 60 / rate
      t: integers(4, 26)
      longer: exp(-t / m)
    require: [0.08 < longer < 0.8, abs(longer - 0.5) > 0.03]
    answer: chance
    decimals: 3
    mistakes:
      - name: the opposite event
        answer: 1 - chance
        why: That is the chance that this does not happen. The chance of waiting longer than $t$ is $e^{-t/m}$.
    hints:
      - The wait is exponential. Find its mean in minutes first.
    cases:
      - let: {chance: 1 - longer}
        prompt: |
          Meteors appear singly and independently, at a steady average of {{ rate }} an hour. What is
          the probability that the next comes within {{ t }} minutes?
        solution: The mean wait is 60 / {{ rate }} = {{ m }} minutes, so the chance is $1 - e^{-{{ t }}/{{ m }}} = {{ chance:.3f }}$.
      - let: {chance: longer}
        prompt: |
          Calls reach a desk singly and independently, at a steady average of {{ rate }} an hour. What
          is the probability that the next takes more than {{ t }} minutes to come?
        solution: The mean wait is 60 / {{ rate }} = {{ m }} minutes, so the chance is $e^{-{{ t }}/{{ m }}} = {{ chance:.3f }}$.
      - let: {chance: longer, waited: 'integers(5, 16)'}
        prompt: |
          Taxis pass singly and independently, at a steady average of {{ rate }} an hour. You have
          waited {{ waited }} minutes without seeing one. What is the probability that you must wait
          more than {{ t }} minutes longer?
        mistakes:
          - name: time already waited counted
            answer: exp(-(t + waited) / m)
            why: That is the chance of the whole wait, as seen from its start. The first {{ waited }} minutes have already happened.
          - name: the opposite event
            answer: 1 - chance
            why: That is the chance that a taxi does come in that time.
        solution: |
          An exponential wait is memoryless, so the {{ waited }} minutes do not matter. The mean is
          60 / {{ rate }} = {{ m }} minutes, and the chance is $e^{-{{ t }}/{{ m }}} = {{ chance:.3f }}$.

  - id: no-memory
    type: open
    tags: [exponential]
    lesson: exponential
    cases:
      - prompt: |
          Car tyres last 40,000 km on average, and most wear out between 30,000 and 50,000 km. A garage
          models their life as exponential. Give two things that this model gets wrong.
        answer: |
          It is memoryless, so it gives a worn tyre the same future as a new one. It also has the wrong
          shape: very short lives are its commonest, and its SD equals its mean of 40,000 km. Real lives
          bunch around the mean.
        points:
          - The model is memoryless, but tyres wear out
          - The model has far too much spread, or far too many short lives
      - prompt: |
          On one road, buses come exactly every 10 minutes. On another, taxis pass independently at a
          steady average of one every 10 minutes. On each road, nothing has come for 8 minutes since the
          last one passed. What further wait should you expect on each, and why?
        answer: |
          The bus will come in 2 minutes, since it keeps to a timetable. The wait for a taxi is
          exponential, and so memoryless. Its mean is still 10 minutes, whatever time has passed.
        points:
          - The bus comes in 2 minutes
          - The mean further wait for a taxi is still 10 minutes
          - Independent events at a steady rate give a memoryless wait

  - id: which-model
    type: choice
    tags: [distributions]
    lesson: choosing-a-model
    prompt: '{{ story }} Which model fits best?'
    choices:
      - {text: Binomial, correct: model == "binomial", why: It counts successes in a fixed number of trials.}
      - {text: Geometric, correct: model == "geometric", why: It counts trials up to the first success.}
      - {text: Poisson, correct: model == "poisson", why: It counts events in a fixed stretch of time or space.}
      - {text: Exponential, correct: model == "exponential", why: It measures the time or distance to the next event.}
      - {text: Normal, correct: model == "normal", why: It suits an amount that sums many small independent effects.}
    cases:
      - let: {model: '"poisson"', story: '"A Geiger counter clicks at random, at a steady rate. You record the clicks in two seconds, which average 3."'}
      - let: {model: '"geometric"', story: '"One donor in twelve has a certain blood type. You record how many unrelated donors are tested to find one."'}
      - let: {model: '"normal"', story: '"A machine fills sacks with about 400 small potatoes each. You record the weight of a sack."'}
      - let: {model: '"binomial"', story: '"A third of voters back a plan. You record how many back it among 8 who are chosen at random."'}
      - let: {model: '"exponential"', story: '"Potholes lie at random along a road, at a steady rate. You record the distance from one to the next."'}
      - let: {model: '"geometric"', story: '"Each attempt to send a message fails independently, with the same chance. You record the attempts needed to send it."'}
      - let: {model: '"poisson"', story: '"Daisies are scattered independently and evenly over a lawn. You record how many lie in one square metre."'}
      - let: {model: '"exponential"', story: '"A Geiger counter clicks at random, at a steady rate. You record the time between two successive clicks."'}
      - let: {model: '"binomial"', story: '"Each egg cracks independently, with the same chance. You record the cracked eggs in a box of six."'}
      - let: {model: '"normal"', story: '"A surveyor measures a field in 60 stretches, each with a small independent error. You record the error in the total."'}

  - id: read-a-qq-plot
    type: choice
    tags: [normal, plots]
    lesson: choosing-a-model
    let:
      # One value from each slice of the distribution, so that no draw hides its shape.
      u: (arange(60) + uniform(0.3, 0.7, 60)) / 60
      x: integers(50, 90) + uniform(2, 6) * values
    prompt: |
      This is a normal Q-Q plot of 60 measurements, with the data up the side. What is their shape?

      {{ qqplot(x) }}
    choices:
      - {text: Close to normal, correct: shape == "normal", why: Such data follow the line from end to end.}
      - {text: Skewed to the right, correct: shape == "right", why: Such data lie above the line at both ends.}
      - {text: Skewed to the left, correct: shape == "left", why: Such data lie below the line at both ends.}
      - {text: Heavy in both tails, correct: shape == "heavy", why: Such data lie below the line on the left and above it on the right.}
      - {text: Light in both tails, correct: shape == "light", why: Such data lie above the line on the left and below it on the right.}
    cases:
      - let: {shape: '"right"', values: 'exponential_quantile(u, 1)'}
      - let: {shape: '"heavy"', values: 't_quantile(u, 2)'}
      - let: {shape: '"normal"', values: normal_quantile(u)}
      - let: {shape: '"left"', values: '-exponential_quantile(u, 1)'}
      - let: {shape: '"light"', values: 4 * u}

  - id: doubt-the-model
    type: open
    tags: [normal, distributions]
    lesson: choosing-a-model
    cases:
      - prompt: |
          Hospital stays have a mean of 4 days and an SD of 5 days. A planner models them as normal. How
          do these two numbers show that the model is poor, and what will a normal Q-Q plot look like?
        answer: |
          Zero is only 0.8 SDs below the mean, so the model makes about a fifth of the stays negative.
          Stays cannot be negative, so such a large SD points to a long right tail. The Q-Q plot should
          bend upwards, with both ends above the line.
        points:
          - The model gives a large share of impossible, negative stays
          - The stays are skewed to the right
          - The plot bends upwards
      - prompt: |
          A normal Q-Q plot of 15 yearly flood heights is nearly straight. An engineer says that the
          heights are therefore normal, and uses the model to find the height that is passed one year in
          a thousand. What does the plot support, and what does it not?
        answer: |
          It shows no clear departure from a normal among ordinary years. But 15 values from other shapes
          can look straight too, and they say almost nothing about a tail so far out. If that tail is
          heavier than a normal's, the engineer's height is too low.
        points:
          - A small straight plot is consistent with a normal, but does not prove it
          - The sample does not reach the far tail that the engineer needs
