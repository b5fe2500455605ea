bank: bias-variance
title: Bias and variance

lessons:
  - id: three-terms
    title: Three sources of error
    needs: [estimators/mean-squared-error]
    seed: 2
    let:
      across: normal(0, 1, 14)
      up: normal(0, 1, 14)
      dx: (across - mean(across)) / max(abs(across - mean(across)))
      dy: (up - mean(up)) / max(abs(up - mean(up)))
      truth: integers(30, 60)
      bias: pick([3, 4, 5])
      spread: pick([1.5, 2, 2.5])
      noise: pick([2, 3])
      total: bias^2 + spread^2 + noise^2
    text: |
      Your **training set**, the rows to which a model is fitted, is one of many that you might have
      drawn, and each would give a different model. The **truth** at an input is the mean outcome of
      all cases with that input. Picture each model's prediction as a shot at a target, with the
      truth at the centre.

      {{ panels(scatter(6 + 1.5 * dx, 5 + 1.5 * dy, title="Bias", x_label="miss across", y_label="miss up", x_limits=[-10, 10], y_limits=[-10, 10]) + rule(x=0) + rule(y=0), scatter(8 * dx, 8 * dy, title="Variance", x_label="miss across", y_label="miss up", x_limits=[-10, 10], y_limits=[-10, 10]) + rule(x=0) + rule(y=0)) }}

      - **Bias** is how far the average shot lands from the centre: the error that every refit shares.
      - **Variance** is how widely the shots scatter around their own average: how much the model
        depends on the rows that it happened to get.
      - **Noise**, with variance $\sigma^2$, is how far a new observation strays from the truth. No
        model with the same inputs can predict it.

      Against a new observation, the three add up:

      $$
      \text{expected squared error} = \text{bias}^2 + \text{variance} + \sigma^2
      $$

      ## Worked example

      Journeys on one route take {{ truth }} minutes on average, with an SD of {{ noise }}. Over many
      training sets, a model's prediction for the route has a mean of {{ truth + bias }} and an SD of
      {{ spread }}.

      1. The bias is {{ truth + bias }} − {{ truth }} = {{ bias }} minutes, so bias² is {{ bias^2 }}.
      2. The variance is {{ spread }}² = {{ spread^2 }}.
      3. The noise variance is {{ noise }}² = {{ noise^2 }}.
      4. The expected squared error is {{ bias^2 }} + {{ spread^2 }} + {{ noise^2 }} = {{ total }}.

      A model with no variance but the same bias would score {{ bias^2 + noise^2 }}. Even a perfect
      model would score {{ noise^2 }}, which is the **noise floor**. Only inputs that explain more of
      the outcome, or cleaner measurements of it, can lower the floor.

      ## The usual mistake

      Refits that agree with each other are often taken to be right. Agreement shows only that the
      variance is low. In the plot headed "Bias", the shots agree closely and every one of them misses.

      ## In Python

      A simulation of many fits, each scored on a new journey, confirms the sum.

      ```python
      import numpy as np

      rng = np.random.default_rng(0)
      predicted = rng.normal({{ truth + bias }}, {{ spread }}, size=100_000)
      observed = rng.normal({{ truth }}, {{ noise }}, size=100_000)
      print(np.mean((predicted - observed) ** 2))  # about {{ total:.2f }} ± 0.6
      ```

  - id: refitting
    title: Measuring the terms by refitting
    needs: [three-terms]
    seed: 1
    let:
      truth: integers(10, 30)
      noise: pick([2, 3])
      fits: truth + integers(2, 5) + shuffle([-2, -1, 0, 3])
      centre: mean(fits)
      b2: (centre - truth)^2
      v: mean((fits - centre)^2)
    text: |
      In a simulation you know the truth, and can draw as many training sets as you like. Refit the
      model on $R$ of them, and collect the $R$ predictions at one input.

      - Bias² is the squared distance from their mean to the truth.
      - Variance is their mean squared distance from their own mean. Divide by $R$, not $R - 1$, and
        the two terms add up exactly to the mean squared error (MSE) against the truth.

      With real data you can imitate the refits by bootstrapping the rows, which estimates the
      variance. The truth stays unknown, so bias and noise are hard to tell apart. Rows with identical
      inputs help, because their outcomes differ by noise alone.

      ## Worked example

      The truth is {{ truth }}, the noise has an SD of {{ noise }}, and four refits predict {{ fits }}.

      1. The mean prediction is {{ centre }}. Its squared error against the truth is bias² alone:
         ({{ centre }} − {{ truth }})² = {{ b2 }}.
      2. The squared distances from {{ centre }} are {{ (fits - centre)^2 }}. Their mean, {{ v }}, is
         the variance.
      3. The single fits have squared errors of {{ (fits - truth)^2 }} against the truth. These average
         {{ b2 + v }}, which is indeed {{ b2 }} + {{ v }}.
      4. Scoring against new observations adds $\sigma^2$, for an expected error of
         {{ b2 + v }} + {{ noise }}² = {{ b2 + v + noise^2 }}.

      ## The usual mistake

      To score a whole curve, you work out each term at each input and then average over the inputs.
      The mistake is to average the biases before squaring them. Biases of +2 and −2 then cancel,
      although bias² is 4 at both inputs.

      ## In Python

      numpy's `var` divides by $R$, as we want here. The scratchpad's `var` divides by $R - 1$.

      ```python
      import numpy as np

      truth = {{ truth }}
      fits = np.array([{{ fits }}])
      print((fits.mean() - truth) ** 2)  # {{ b2:.2f }}
      print(fits.var())  # {{ v:.2f }}
      print(np.mean((fits - truth) ** 2))  # {{ b2 + v:.2f }}
      ```

  - id: levers
    title: Flexibility, data and noise
    needs: [three-terms, regression/least-squares]
    seed: 1
    let:
      x: linspace(0, 1, 15)
      sim: bias_variance(degrees=arange(1, 10), x=x, grid=x, noise=0.8, sets=4000)
      b2: round(sim.bias2[2], 2)
      v: round(sim.variance[2], 2)
    text: |
      **Flexibility** trades one term for the other. A stiff model cannot follow the truth, which is
      **underfitting**. A flexible one follows the noise too, which is **overfitting**. A polynomial
      grows more flexible with its **degree**, the highest power of $x$ in it: 1 for a line, and 3 for
      a cubic. Here polynomials are fitted to 15 points on a sine wave, with noise of SD 0.8.

      {{ line(sim.degrees, sim.bias2, label="bias²", x_label="polynomial degree", y_label="squared error") + line(sim.degrees, sim.variance, label="variance") }}

      **More data** cuts variance. Suppose that the inputs are **fixed**: every training set has the
      same $n$ values of $x$, and only the noise is drawn afresh. For least squares with $k$
      coefficients, the variance averaged over those inputs is then $k\sigma^2/n$. The bias of a given
      form hardly moves, since a line stays a line.

      A **nearest-neighbour** model behaves differently. It averages the outcomes of the few training
      rows closest to the input. More rows bring those neighbours closer, so its bias falls. Its
      variance depends mostly on how many rows it averages, and averaging more makes it stiffer.

      **Less noise** lowers the floor, $\sigma^2$. For least squares at fixed inputs, it also lowers
      the variance in the same proportion, and leaves the bias alone.

      ## Worked example

      In the plot, the cubic has a bias² of {{ b2:.2f }} and a variance of {{ v:.2f }}. The floor is
      0.8² = 0.64.

      1. Its expected error is {{ b2:.2f }} + {{ v:.2f }} + 0.64 = {{ b2 + v + 0.64:.2f }}.
      2. Four times the rows divides the variance by 4, which gives about
         {{ b2:.2f }} + {{ v:.2f }}/4 + 0.64 = {{ b2 + v / 4 + 0.64:.2f }}.
      3. Halving the noise SD instead divides both the variance and the floor by 4, which gives
         {{ b2:.2f }} + {{ v:.2f }}/4 + 0.16 = {{ b2 + v / 4 + 0.16:.2f }}.

      Both changes make flexibility cheaper, so the best degree depends on the rows and on the noise.

      ## The usual mistake

      **Training error** is the MSE on the rows that the model was fitted to. It never rises with the
      degree, so choosing by it picks the most flexible model. Choose by bias² + variance, or by the
      error on new data.

      ## In Python

      ```python
      import numpy as np
      from numpy.polynomial import polynomial as poly

      rng = np.random.default_rng(0)
      x = np.linspace(0, 1, 15)
      truth = np.sin(2 * np.pi * x)
      y = truth + rng.normal(0, 0.8, size=(4000, 15))  # a set in each row
      fits = poly.polyval(x, poly.polyfit(x, y.T, deg=3))

      bias = fits.mean(axis=0) - truth
      print(np.mean(bias**2))  # about {{ sim.bias2[2]:.3f }} ± 0.001
      print(fits.var(axis=0).mean())  # about {{ sim.variance[2]:.2f }} ± 0.01
      ```

  - id: learning-curves
    title: Learning curves
    needs: [levers]
    seed: 1
    let:
      sizes: '[15, 20, 30, 45, 60]'
      stiff: 0.36 * 2 / sizes
      supple: 0.36 * 10 / sizes
      sim: bias_variance("1.4 * sin(2 * pi * x)", degrees=[1], n=60, noise=0.6, sets=2000)
      training: round(sim.train_error[0], 2)
      held_out: round(sim.expected_error[0], 2)
      plateau: (training + held_out) / 2
      pair_gap: round(mean((normal(0, 0.6, 200) - normal(0, 0.6, 200))^2), 2)
    text: |
      A **learning curve** plots error against the number of training rows. **Held-out error**,
      measured on rows kept out of the fit, tends to fall. Training error tends to rise, as a model can
      bend to the noise in a few rows but not in many. For a given model form, and rows that all come
      from one source, the two close in on a **plateau** at bias² + $\sigma^2$. These are the typical
      shapes:

      {{ panels(line(sizes, 0.75 + stiff, label="held-out", title="Stiff model", x_label="rows", y_label="MSE", y_limits=[0, 1]) + line(sizes, 0.75 - stiff, label="training") + rule(y=0.36, label="floor"), line(sizes, 0.36 + supple, label="held-out", title="Flexible model", x_label="rows", y_label="MSE", y_limits=[0, 1]) + line(sizes, 0.36 - supple, label="training") + rule(y=0.36, label="floor")) }}

      - Curves that meet **well above the noise floor** show bias. More rows will not help much; more
        flexibility may.
      - A **wide gap** shows variance. Add rows, or simplify the model.
      - Curves that meet **at the floor** leave only noise. Further gains need new inputs or cleaner
        measurements.

      The curves do not reveal the floor, so you must estimate it. Take pairs of separate cases with
      identical inputs. Each outcome has its own noise, so their squared difference averages
      $2\sigma^2$. Without such pairs you have only a bound: the floor is no higher than the error of
      your best model on new data.

      ## Worked example

      A line fitted to 60 rows has a training error of {{ training:.2f }} and a held-out error of
      {{ held_out:.2f }}. In 200 pairs with identical inputs, the mean squared difference is
      {{ pair_gap:.2f }}.

      1. The floor is about {{ pair_gap:.2f }} / 2 = {{ pair_gap / 2:.3f }}.
      2. For least squares, the plateau lies about midway between the curves once the gap is small:
         ({{ training:.2f }} + {{ held_out:.2f }}) / 2 = {{ plateau:.3f }}.
      3. Bias² is about {{ plateau:.3f }} − {{ pair_gap / 2:.3f }} = {{ plateau - pair_gap / 2:.3f }}.

      More rows could gain only about {{ held_out - plateau:.3f }}, so try a more flexible model.

      ## The usual mistake

      Curves that have met are often read as proof of bias. They show only that the variance is small.
      Until you know the floor, what remains could all be noise.

      ## In Python

      ```python
      import numpy as np
      from sklearn.linear_model import LinearRegression
      from sklearn.model_selection import ShuffleSplit, learning_curve

      rng = np.random.default_rng(0)
      X = rng.uniform(size=(10_000, 1))
      y = 1.4 * np.sin(2 * np.pi * X[:, 0]) + rng.normal(0, 0.6, 10_000)

      splits = ShuffleSplit(100, test_size=0.5, random_state=0)
      sizes, training, held_out = learning_curve(
          LinearRegression(), X, y, train_sizes=[15, 30, 60],
          cv=splits, scoring="neg_mean_squared_error",
      )
      # The scores are minus the MSE, with a row for each size.
      print(-training[-1].mean())  # about {{ training:.2f }} ± 0.06
      print(-held_out[-1].mean())  # about {{ held_out:.2f }} ± 0.04
      ```

  - id: lab-bias-variance
    title: 'Lab: polynomials on a noisy sine'
    needs: [refitting, learning-curves]
    seed: 3
    knobs:
      degree: {values: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], default: 3, label: Degree plotted}
      n: {values: [30, 100, 300], default: 30, label: Training points}
      noise: {values: [0.1, 0.3, 0.6], default: 0.3, label: Noise SD}
      sets: {values: [50, 400], default: 50, label: Training sets}
    let:
      sim: bias_variance("sin(2 * pi * x)", degrees=arange(1, 13), n=n, noise=noise, sets=sets)
      curve: learning_curve("sin(2 * pi * x)", degree=degree, sizes=[20, 30, 50, 100, 200], noise=noise, sets=sets)
      row: degree - 1
      b2: round(sim.bias2[row], 4)
      v: round(sim.variance[row], 4)
    text: |
      Each of {{ sets }} training sets has {{ n }} random points on a sine wave, with noise of SD
      {{ noise }}. Polynomials of degree 1 to 12 are fitted to each. **Test error** is here the MSE
      against the noise-free sine, and degree {{ sim.best_degree }} has the lowest in this run.

      {{ panels(line(sim.grid, sim.truth, label="truth", title="Degree " + text(degree), x_label="x", y_label="y", y_limits=[-1.5, 1.5]) + line(sim.grid, sim.mean_prediction[row], label="mean fit"), line(curve.sizes, curve.expected_error, label="held-out", x_label="points", y_label="MSE") + line(curve.sizes, curve.train_error, label="training") + rule(y=noise^2, label="floor")) }}

      {{ table(sim.degrees, sim.train_error, sim.test_error, sim.bias2, sim.variance, headers=["Degree", "Training error", "Test error", "Bias²", "Variance"], decimals=4) }}

      The learning curve's held-out error includes the noise. Its training sets have evenly spaced
      inputs, so a small set gives extra weight to the two ends of the range. A stiff model misses most
      there, so its training error can fall as points are added.

      - Step through the degrees, and watch the mean fit and the learning curve.
      - Go from 30 points to 100, then change the noise. Which degree wins now?
      - Compare the two errors. Only training error falls at every step.

      ## Worked example

      Read the table's figures for degree {{ degree }}.

      1. Bias² is {{ b2:.4f }} and the variance is {{ v:.4f }}, so
         {{ "bias²" if b2 > v else "the variance" }} is the larger term.
      2. Their sum is {{ b2 + v:.4f }}, which is the test error, apart from rounding.
      3. Against new observations, expect {{ b2 + v:.4f }} + {{ noise }}² = {{ b2 + v + noise^2:.4f }}.
         That floor is the same for every degree, so adding it does not change the winner.

      ## The usual mistake

      A huge mean test error need not describe a typical fit. With few points, a high degree swings
      wildly wherever a training set has a gap. A few such fits dominate the mean, which then lies far
      above the median error and varies greatly between runs. They also drag the mean fit about, which
      inflates the bias² shown.

      ## In Python

      This repeats the figures for degree 1, which change little between runs.

      ```python
      import numpy as np
      from numpy.polynomial import Polynomial

      rng = np.random.default_rng(0)
      grid = np.linspace(0, 1, 100)
      fits = []
      for _ in range(1000):
          x = rng.uniform(size={{ n }})
          y = np.sin(2 * np.pi * x) + rng.normal(0, {{ noise }}, size={{ n }})
          fits.append(Polynomial.fit(x, y, deg=1)(grid))

      bias = np.mean(fits, axis=0) - np.sin(2 * np.pi * grid)
      print(np.mean(bias**2))  # about {{ sim.bias2[0]:.3f }} ± 0.005
      print(np.var(fits, axis=0).mean())  # about {{ sim.variance[0]:.4f }} ± {{ 5 * sim.variance[0] / sqrt(sets):.4f }}
      ```

questions:
  - id: same-miss-every-time
    type: choice
    tags: [bias-variance]
    lesson: three-terms
    let:
      largest: pick(["bias", "variance", "noise"])
      truth: integers(45, 90)
      shift: pick([-1, 1]) * (integers(9, 14) if largest == "bias" else integers(1, 3))
      wobble: shuffle([-2, -1, 0, 1, 2]) * (integers(7, 10) if largest == "variance" else 1) + integers(-1, 2, 5)
      fits: truth + shift + wobble
      noise: integers(9, 14) if largest == "noise" else integers(2, 5)
    prompt: |
      {{ subject }} is {{ truth }} {{ unit }}, and single {{ items }} scatter around that with an SD
      of {{ noise }}. A model trained on five independent samples gives these predictions of it: {{ fits }}.

      Which term adds most to the model's expected squared error on a new observation?
    cases:
      - let: {subject: '"The true mean journey time on a route"', unit: '"minutes"', items: '"journeys"'}
      - let: {subject: '"The true mean of a bakery''s Monday sales"', unit: '"loaves"', items: '"Mondays"'}
      - let: {subject: '"The true mean run time of one kind of job"', unit: '"seconds"', items: '"jobs"'}
    shuffle: false
    choices:
      - text: Bias²
        correct: largest == "bias"
        why: Bias is the distance from the average prediction to the true mean, which is {{ abs(mean(fits) - truth):.1f }} here.
      - text: Variance
        correct: largest == "variance"
        why: Variance comes from the scatter of the predictions around their own average. Their SD is {{ sd(fits):.1f }} here.
      - text: Noise
        correct: largest == "noise"
        why: Noise is the scatter of single {{ items }} around the true mean. Its SD is {{ noise }} here.
    hints:
      - Compare three distances. How far off is the average prediction, how far apart are the predictions, and how far do observations stray?
    solution: |
      The average prediction is off by {{ abs(mean(fits) - truth):.1f }}, the predictions have an SD of
      {{ sd(fits):.1f }}, and the noise has an SD of {{ noise }}. Each enters the error as its square, so
      the {{ largest }} dominates.

  - id: read-the-target
    type: choice
    tags: [bias-variance]
    lesson: three-terms
    let:
      biased: pick([true, false])
      scattered: pick([true, false])
      angle: 2 * pi * (arange(16) + uniform(0, 1, 16)) / 16
      reach: (5.5 if scattered else 1) * shuffle(linspace(0.15, 1, 16))
      centre: pick([-1, 1], 2) * uniform(5, 6.3, 2) if biased else [0, 0]
      across: round(centre[0] + reach * cos(angle), 1)
      up: round(centre[1] + reach * sin(angle), 1)
    require:
      - abs(mean(reach * cos(angle))) + abs(mean(reach * sin(angle))) < 0.12 * max(reach)
    prompt: |
      Each shot is one refit of a model. The truth is at (0, 0), where the lines cross, and a
      distance under 2 counts as small. What does the model have?

      {{ scatter(across, up, x_label="miss across", y_label="miss up", x_limits=[-12, 12], y_limits=[-12, 12]) + rule(x=0) + rule(y=0) }}
    shuffle: false
    choices:
      - text: Low bias and low variance
        correct: not biased and not scattered
        why: That is a tight group on the centre.
      - text: Low bias and high variance
        correct: not biased and scattered
        why: That is a wide group whose average is near the centre.
      - text: High bias and low variance
        correct: biased and not scattered
        why: That is a tight group away from the centre.
      - text: High bias and high variance
        correct: biased and scattered
        why: That is a wide group whose average is also far from the centre.
    hints:
      - Ask two separate questions. Where is the middle of the group, and how wide is the group?
    solution: |
      The average shot lands {{ sqrt(mean(across)^2 + mean(up)^2):.1f }} from the centre, so the bias
      is {{ "high" if biased else "low" }}. A typical shot lands {{ mean(reach):.1f }} from the middle
      of the group, so the variance is {{ "high" if scattered else "low" }}.

  - id: add-the-terms
    type: numeric
    tags: [bias-variance]
    lesson: three-terms
    let:
      truth: integers(30, 60)
      average: truth + pick([-1, 1]) * round(uniform(1.3, 4.5), 1)
      spread: round(uniform(1.3, 4.5), 1)
      noise: round(uniform(1.3, 4.5), 1)
      bias: average - truth
      terms: '[bias^2, spread^2, noise^2]'
    require:
      - sort(terms)[2] - sort(terms)[1] > 1
    data: [truth, average, spread, noise]
    prompt: |
      Deliveries on one route take {{ truth }} minutes on average, with an SD of {{ noise:.1f }}. Over
      many training sets, a model's prediction for the route has a mean of {{ average:.1f }} and an SD
      of {{ spread:.1f }}.

      What is its expected squared error on a new delivery, in minutes squared?
    answer: sum(terms)
    decimals: 1
    mistakes:
      - answer: bias^2 + spread^2
        name: noise left out
        why: That is the error against the true mean. A new delivery also strays from that mean, so add $\sigma^2$.
      - answer: abs(bias) + spread^2 + noise^2
        name: bias not squared
        why: The bias must be squared, like the two SDs.
      - answer: bias^2 + spread + noise
        name: SD for variance
        why: That adds the two SDs. Square each to get a variance.
      - answer: sqrt(sum(terms))
        name: RMSE for MSE
        why: That is the root of the expected squared error.
    hints:
      - There are three terms, and each must be in minutes squared.
    solution: |
      The bias is {{ average:.1f }} − {{ truth }} = {{ bias:.1f }} minutes. So bias² + variance +
      $\sigma^2$ = {{ terms[0]:.2f }} + {{ terms[1]:.2f }} + {{ terms[2]:.2f }} = {{ sum(terms):.2f }}.

      The largest term is {{ ["bias²", "the variance", "the noise"][argmax(terms)] }}. Even a model
      that knew the true mean would score {{ terms[2]:.2f }}.

  - id: below-the-floor
    type: choice
    tags: [bias-variance, noise-floor]
    lesson: three-terms
    let:
      noise: integers(3, 7)
      bias2: integers(6, 16)
      variance: integers(6, 16)
      floor: noise^2
      target: pick([floor - integers(2, 5), floor + integers(2, 5), floor + bias2 + integers(2, 5)])
    prompt: |
      Jobs with identical inputs vary in run time with an SD of {{ noise }} s. Your model has a bias² of
      {{ bias2 }} and a variance of {{ variance }}, so its mean squared error on new jobs is
      {{ bias2 + variance + floor }} s². You are asked to bring that down to {{ target }} s². What does
      the target need?
    shuffle: false
    choices:
      - text: Cutting the variance can be enough
        correct: target > bias2 + floor
        why: With no variance at all, the error is {{ bias2 }} + {{ floor }} = {{ bias2 + floor }}, which is {{ "under" if target > bias2 + floor else "still over" }} the target.
      - text: The bias must fall, but the same inputs can serve
        correct: floor < target < bias2 + floor
        why: Targets between {{ floor }} and {{ bias2 + floor }} need less bias and no new inputs. This one is {{ target }}.
      - text: The model must have new inputs
        correct: target < floor
        why: The present inputs set a floor of {{ noise }}² = {{ floor }}, and the target is {{ "below" if target < floor else "above" }} it.
    hints:
      - What is the error with no variance? What is it with no bias either?
    solution: |
      Removing the variance leaves {{ bias2 + floor }}, and removing the bias too leaves the noise floor
      of {{ floor }}. No model of the same inputs can go lower than that.
      {{ "A target below the floor needs inputs that explain why such jobs differ." if target < floor else "The target lies between the two, so some of the bias must go." if target < bias2 + floor else "The target is above both, so a steadier fit can reach it." }}

  - id: variance-of-one-model
    type: open
    tags: [bias-variance]
    lesson: three-terms
    cases:
      - prompt: |
          A colleague objects: "Our model gives the same output for the same input every time, so its
          variance is zero." What does variance mean here, and why does it matter if you train only once?
        answer: |
          It is how much the prediction at an input would change if the model were trained on another
          sample of the same size. Your one model is a single draw from that spread. If the spread is
          wide, it probably lies far from the average fit, and that adds to its error on new data.
        points:
          - The variance is across training sets, not across calls to one fitted model
          - The deployed model is one draw from that spread
          - A wide spread raises its expected error on new data
      - prompt: |
          A colleague says: "Our model prices some houses at 100,000 and others at 900,000, so it has a
          high variance." Does that follow? What would show a high variance?
        answer: |
          No. Houses really do differ, so a good model gives them different prices. Variance is how much
          the prediction for one and the same house changes between training sets. It is high if models
          trained on different samples disagree widely about that house.
        points:
          - It does not follow, since predictions should differ between different inputs
          - Variance is the spread at one input, across training sets
      - prompt: |
          A colleague trains one kind of model on ten independent samples of equal size. For the same
          customer, the ten predictions run from 20 to 90. She says: "The variance is high here, and I
          can tell that without knowing the true value." Is she right? What can she say about the bias?
        answer: |
          She is right. Variance is the spread of the refits around their own average, so the truth does
          not enter into it. Bias is the distance from that average to the truth, and the ten predictions
          alone say nothing about it.
        points:
          - She is right, since variance compares the refits only with each other
          - The bias stays unknown, since it needs the true value

  - id: split-the-error
    type: parts
    tags: [bias-variance, simulation]
    lesson: refitting
    let:
      truth: integers(20, 50)
      noise: pick([1.5, 2, 2.5, 3])
      fits: round(normal(truth + pick([-1, 1]) * uniform(1, 3), uniform(1.2, 3), 5), 1)
      b2: (mean(fits) - truth)^2
      v: mean((fits - mean(fits))^2)
    require:
      # A mean with one decimal loses nothing when a learner rounds it.
      - abs(mean(fits) - round(mean(fits), 1)) < 0.001
      - 0.5 < b2 < 12
      - 0.8 < v < 12
      - abs(b2 - v) > 0.3
      - abs(b2 - sqrt(b2)) > 0.05
    data: [truth, noise, fits]
    prompt: |
      In a simulation, the true value at one input is {{ truth }}, and observations scatter around it
      with an SD of {{ noise }}. A model refitted on five training sets predicted:

      `fits` = {{ fits:.1f }}

      Treat these five as all the possible fits.
    parts:
      - id: bias2
        type: numeric
        prompt: What is the squared bias?
        answer: b2
        decimals: 2
        mistakes:
          - answer: b2 + v
            name: squared before averaging
            why: That is bias² plus variance. Average the predictions first, then square the distance.
          - answer: sqrt(b2)
            name: bias not squared
            why: That is the size of the bias. Square it.
      - id: variance
        type: numeric
        prompt: What is the variance of the predictions, dividing by 5?
        answer: v
        decimals: 2
        mistakes:
          - answer: var(fits)
            name: R − 1 for R
            why: That divides by 4, as `var` does. Divide by 5, so that the terms add up exactly.
          - answer: b2 + v
            name: variance around the truth
            why: That measures from the truth. Variance is measured from the predictions' own mean.
      - id: error
        type: numeric
        prompt: What is the expected squared error against a new observation?
        answer: b2 + v + noise^2
        decimals: 2
        follow: bias2 + variance + noise^2
        mistakes:
          - answer: b2 + v
            name: noise left out
            why: That is the error against the noise-free truth. A new observation adds $\sigma^2$.
          - answer: b2 + v + noise
            name: SD for variance
            why: That adds the noise SD. Add its square.
    hints:
      - Start from `mean(fits)`. Bias compares it with the truth; variance compares each fit with it.
    solution: |
      The predictions average {{ mean(fits):.2f }}.

      - Bias² is ({{ mean(fits):.2f }} − {{ truth }})² = {{ b2:.4f }}.
      - The variance is `mean((fits - mean(fits))^2)` = {{ v:.4f }}.
      - The expected error is {{ b2:.4f }} + {{ v:.4f }} + {{ noise }}² = {{ b2 + v + noise^2:.2f }}.

      Of the two terms that belong to the model, the larger is
      {{ "bias²: the fits share a miss" if b2 > v else "the variance: the fits disagree" }}.

  - id: scored-against-what
    type: choice
    tags: [bias-variance, noise-floor]
    lesson: refitting
    let:
      bias2: integers(1, 9) / 100
      variance: integers(2, 9) / 100
      noise: pick([0.3, 0.4, 0.5])
      single: pick([true, false])
      fresh: pick([true, false])
      error: bias2 + (variance if single else 0) + (noise^2 if fresh else 0)
    require:
      - bias2 != variance
    prompt: |
      A model is refitted to many simulated training sets. It has a bias² of {{ bias2:.2f }} and a variance
      of {{ variance:.2f }}, and the noise has an SD of {{ noise }}. The script also prints a mean squared
      error of {{ error:.2f }}. What did it compare to get that figure?
    shuffle: false
    choices:
      - text: The single fits with the noise-free truth
        correct: single and not fresh
        why: That comparison gives bias² + variance, which is {{ bias2 + variance:.2f }}.
      - text: The single fits with fresh observations
        correct: single and fresh
        why: That comparison gives bias² + variance + $\sigma^2$, which is {{ bias2 + variance + noise^2:.2f }}.
      - text: The average fit with the noise-free truth
        correct: not single and not fresh
        why: That comparison gives bias² alone, which is {{ bias2:.2f }}.
      - text: The average fit with fresh observations
        correct: not single and fresh
        why: That comparison gives bias² + $\sigma^2$, which is {{ bias2 + noise^2:.2f }}.
    hints:
      - Which of the three terms add up to the printed figure? Square the noise SD first.
    solution: |
      Bias² is in every such error. Scoring single fits adds the variance, {{ variance:.2f }}, and scoring
      against fresh observations adds {{ noise }}² = {{ noise^2:.2f }}. The printed {{ error:.2f }}
      {{ "includes" if single else "leaves out" }} the variance, and
      {{ "includes" if fresh else "leaves out" }} the noise.

  - id: bias-along-a-curve
    type: numeric
    tags: [bias-variance, simulation]
    lesson: refitting
    let:
      height: uniform(4, 9)
      turn: uniform(1, 1.9)
      level: integers(12, 30)
      sim: bias_variance("level + height * sin(turn * pi * x)", degrees=[1], x=linspace(0, 1, 20), noise=1, sets=200, grid=linspace(0.1, 0.9, 5))
      truth: round(sim.truth, 1)
      mean_fit: round(sim.mean_prediction[0], 1)
      miss: mean_fit - truth
      b2: mean(miss^2)
    require:
      - b2 > 0.6
      - min(miss) < 0 < max(miss)
      - abs(b2 - mean(abs(miss))) > 0.05
    data: [truth, mean_fit]
    prompt: |
      A straight line was fitted to each of 200 simulated training sets. The table gives the mean of
      their predictions at five inputs. What is bias², averaged over these inputs?

      {{ table(sim.grid, truth, mean_fit, headers=["x", "`truth`", "`mean_fit`"], decimals=1) }}
    answer: b2
    decimals: 2
    mistakes:
      - answer: mean(miss)^2
        name: biases averaged before squaring
        why: That lets misses above and below cancel. Square the bias at each input, then average.
      - answer: sum(miss^2)
        name: sum for mean
        why: That is the total over the five inputs. Divide by 5.
      - answer: mean(abs(miss))
        name: bias not squared
        why: That is the average size of the bias. Square each one before averaging.
    hints:
      - Find the bias at each input. A miss above must not cancel a miss below.
    solution: |
      The biases are {{ miss:.1f }}. Their squares add up to {{ sum(miss^2):.2f }}, so the average is
      `mean((mean_fit - truth)^2)` = {{ b2:.2f }}.

      The line is too high in some places and too low in others, because the truth is curved.
      Averaging 200 fits has not removed that error, and more rows would not either.

  - id: terms-from-real-data
    type: open
    tags: [bias-variance, bootstrap]
    lesson: refitting
    cases:
      - prompt: |
          You have one real data set, in which no two rows have the same inputs. How could you estimate
          your model's variance? Why is its bias much harder to measure?
        answer: |
          Refit the model on many bootstrap resamples, and see how far its predictions at the same inputs
          vary; that needs no knowledge of the truth. Bias is the distance from the average prediction to
          the true mean, and you see only noisy observations of that. The error on new rows that is left
          after removing the variance is bias² and noise together.
        points:
          - Refit on resamples, and measure the spread of the predictions at fixed inputs
          - Bias needs the noise-free truth, which is unknown
          - What remains of the error mixes bias² with noise
      - prompt: |
          A model predicts a kiln's yield from its settings. At one setting you have 400 independent
          runs that were not used in training. How could you estimate the noise and the model's bias at
          that setting?
        answer: |
          The 400 runs share their inputs, so the variance of their yields estimates the noise variance,
          and their mean is close to the truth. Refit the model on many bootstrap resamples of the training
          rows, and average its predictions at that setting. That average minus the mean of the 400 runs
          is a rough estimate of the bias. It is rough because every resample comes from one training set,
          and shares its luck.
        points:
          - The variance of the 400 yields estimates the noise
          - Their mean stands in for the truth
          - The bias is the distance from the average prediction to that mean

  - id: more-flexible
    type: choice
    tags: [bias-variance, overfitting]
    lesson: levers
    prompt: '{{ change }} What is the likely account?'
    shuffle: false
    choices:
      - text: Variance rose by more than bias² fell
        correct: looser and not better
        why: This is what happens when a model is made more flexible and its error on new data rises.
      - text: Variance rose by less than bias² fell
        correct: looser and better
        why: This is what happens when a model is made more flexible and its error on new data falls.
      - text: Variance fell by more than bias² rose
        correct: not looser and better
        why: This is what happens when a model is made stiffer and its error on new data falls.
      - text: Variance fell by less than bias² rose
        correct: not looser and not better
        why: This is what happens when a model is made stiffer and its error on new data rises.
    cases:
      - let:
          change: '"On the same 30 points, you raise a polynomial''s degree from 3 to 10. Its error on new data triples."'
          looser: true
          better: false
        solution: A higher degree is more flexible. The extra terms mostly follow the noise in these 30 points.
      - let:
          change: '"A model that copied the nearest of 500 training rows now averages the nearest ten. Its error on new data falls by a third."'
          looser: false
          better: true
        solution: Averaging more neighbours is stiffer. It reaches a little further for them, but cancels much of their noise.
      - let:
          change: '"A model of daily power use was a straight line in temperature. You add a squared term, and its error on new data halves."'
          looser: true
          better: true
        solution: The extra coefficient costs a little variance, and lets the model follow a bend that the line missed.
      - let:
          change: '"A regression on 5,000 houses had twelve predictors. You drop nine of them, and its error on new data doubles."'
          looser: false
          better: false
        solution: Fewer predictors make a stiffer model. With 5,000 rows there was little variance to save, and real effects were lost.

  - id: best-degree
    type: parts
    tags: [bias-variance, simulation]
    lesson: levers
    let:
      n: pick([15, 25, 40])
      noise: pick([0.2, 0.3, 0.4, 0.5])
      turn: uniform(0.9, 2.6)
      phase: uniform(0, pi)
      degrees: arange(1, 7)
      sim: bias_variance("sin(turn * pi * x + phase)", degrees=degrees, x=linspace(0, 1, n), noise=noise, sets=300)
      training: round(sim.train_error, 4)
      bias2: round(sim.bias2, 4)
      variance: round(sim.variance, 4)
      total: bias2 + variance
      best: argmin(total)
    require:
      - sort(total)[1] - min(total) > 0.0008
      - 0 < best < 5
      - bias2[best] > min(bias2)
    data: [noise, degrees, training, bias2, variance]
    prompt: |
      Polynomials were fitted to 300 simulated training sets, each of {{ n }} points with noise of SD
      {{ noise }}.

      {{ table(degrees, training, bias2, variance, headers=["Degree", "Training error", "Bias²", "Variance"], decimals=4) }}
    parts:
      - id: degree
        type: numeric
        prompt: By this table, which degree predicts new observations best?
        answer: best + 1
        kind: count
        mistakes:
          - answer: argmin(training) + 1
            name: chosen by training error
            why: That degree has the lowest training error, which always favours the most flexible model. Minimise bias² + variance.
          - answer: argmin(bias2) + 1
            name: chosen by bias alone
            why: That degree has the lowest bias², but pays more in variance than it saves.
          - answer: argmin(variance) + 1
            name: chosen by variance alone
            why: That degree has the lowest variance, but pays more in bias² than it saves.
      - id: error
        type: numeric
        prompt: What is that degree's expected squared error on a new observation?
        answer: total[best] + noise^2
        decimals: 3
        follow: total[argmin(abs(degrees - degree))] + noise^2
        mistakes:
          - answer: total[best]
            name: noise left out
            why: That is the error against the noise-free truth. A new observation adds $\sigma^2$.
          - answer: total[best] + noise
            name: SD for variance
            why: That adds the noise SD. Add its square.
          - answer: total[best] + training[best]
            name: training error for noise
            why: Training error is not one of the three terms. The third is the noise variance.
    hints:
      - Only two of the three quantities matter. The noise is the same for every degree, so it matters only in the second answer.
    solution: |
      For degrees 1 to 6, `bias2 + variance` is {{ total:.4f }}. Degree {{ best + 1 }} has the least,
      and its expected error is {{ total[best]:.4f }} + {{ noise }}² = {{ total[best] + noise^2:.4f }}.

      Past degree {{ best + 1 }}, the added variance outweighs the bias² saved. Training error goes
      on falling, so it would have picked the wrong model.

  - id: zero-bias-is-not-the-goal
    type: open
    tags: [bias-variance, overfitting]
    lesson: levers
    cases:
      - prompt: |
          You know that the true curve is a polynomial of degree 8, and you have 15 noisy points. Why
          might a cubic still predict better than a fit of degree 8? What would change your choice?
        answer: |
          The fit of degree 8 has no bias, but nine coefficients estimated from 15 noisy points give it a
          large variance. The cubic wins if its bias² is less than the variance that it saves. More
          points or less noise would shrink the variance and leave the cubic's bias, so degree 8 would
          win in the end.
        points:
          - The right form removes bias but can have a large variance
          - What counts is the sum of bias² and variance
          - More data or less noise shifts the balance towards degree 8
      - prompt: |
          You have 200,000 rows, and the truth is plainly curved. A colleague prefers a line to a cubic:
          "The line has half the variance, so it will predict better." What is right in that, and which
          model do you expect to win?
        answer: |
          With two coefficients against four, the line does have about half the variance. But variance is
          roughly $k\sigma^2/n$, so with 200,000 rows both are tiny. The line's bias does not shrink with
          the rows. The cubic should have the lower sum of bias² and variance, and so predict better.
        points:
          - The line has less variance, but with so many rows both variances are tiny
          - The line's bias remains however many rows there are
          - The cubic should win on the sum of bias² and variance

  - id: whose-bias-falls
    type: choice
    tags: [bias-variance, sample-size]
    lesson: levers
    prompt: |
      The truth is a smooth curve, and you have 50 noisy rows at evenly spaced inputs. {{ change }}

      Which of the model's terms shrink to a small fraction of what they were?
    shuffle: false
    choices:
      - text: The bias, but not the variance
        correct: less_bias and not less_variance
        why: This happens when a prediction rests on closer rows, but on no more of them.
      - text: The variance, but not the bias
        correct: less_variance and not less_bias
        why: This happens when a prediction averages more independent noise, but can follow the curve no better.
      - text: Both the bias and the variance
        correct: less_bias and less_variance
        why: This happens when a prediction both follows the curve more closely and averages more independent noise.
      - text: Neither the bias nor the variance
        correct: not less_bias and not less_variance
        why: This happens when a change brings neither new information nor a closer fit to the curve.
    cases:
      - let:
          change: '"Your model averages the five nearest rows. You go to 5,000 rows over the same range."'
          less_bias: true
          less_variance: false
        solution: The five nearest rows are now much closer, so the bias falls. The model still averages five noisy values, so its variance stays at $\sigma^2/5$.
      - let:
          change: '"Your model is a least-squares line. You go to 5,000 rows over the same range."'
          less_bias: false
          less_variance: true
        solution: More rows locate the best straight line far more precisely, but that line still cannot bend.
      - let:
          change: '"Your model averages the five nearest rows. You go to 50,000 rows over the same range, and average the nearest 100."'
          less_bias: true
          less_variance: true
        solution: The neighbours spanned a tenth of the range and now span a five-hundredth, so the bias falls. The variance goes from $\sigma^2/5$ to $\sigma^2/100$.
      - let:
          change: '"Your model is a least-squares line. You go to 5,000 rows by making 100 copies of each row."'
          less_bias: false
          less_variance: false
        solution: Copies repeat the same noise, so none of it averages out. The fitted line is exactly the one that you had.

  - id: cleaner-labels
    type: numeric
    tags: [bias-variance, noise-floor]
    lesson: levers
    let:
      noise: pick([4, 5, 6, 8])
      cleaner: noise * pick([0.25, 0.5, 0.75])
      bias2: round(uniform(2, 9), 1)
      variance: round(noise^2 * uniform(0.15, 0.4), 1)
      share: (cleaner / noise)^2
      after: bias2 + variance * share + cleaner^2
    data: [noise, cleaner, bias2, variance]
    prompt: |
      A least-squares model has a bias² of {{ bias2:.1f }} and a variance of {{ variance:.1f }}. All its
      noise comes from a sensor whose errors have an SD of {{ noise }}.

      You install a sensor with an SD of {{ cleaner }}, measure the same training inputs again, and
      retrain. What is the expected squared error against a new reading from that sensor?
    answer: after
    decimals: 1
    mistakes:
      - answer: bias2 + variance + cleaner^2
        name: variance left unchanged
        why: That lowers only the floor. Cleaner training data also cut the variance, in proportion to $\sigma^2$.
      - answer: bias2 + variance * cleaner / noise + cleaner^2
        name: variance scaled by the SD
        why: The variance follows $\sigma^2$, so square the ratio of the SDs.
      - answer: (bias2 + variance) * share + cleaner^2
        name: every term shrunk
        why: The bias comes from the model's form, and cleaner readings leave it alone.
      - answer: bias2 + variance * share
        name: noise left out
        why: A new reading still carries the new sensor's noise. Add its variance.
    hints:
      - Two of the three terms are proportional to the noise variance.
    solution: |
      The noise variance is multiplied by ({{ cleaner }} / {{ noise }})² = {{ share }}, and so is the
      model's variance. The bias stays. The expected error is {{ bias2:.1f }} +
      {{ share }} × {{ variance:.1f }} + {{ cleaner }}² = {{ after:.1f }}, down from
      {{ bias2 + variance + noise^2:.1f }}.

      Cleaner measurements help twice: the fit is steadier, and it is judged against steadier values.

  - id: training-error-rises
    type: choice
    tags: [learning-curves]
    lesson: learning-curves
    let:
      added: pick(["alike", "noisier", "copies"])
      floor: uniform(10, 60)
      old_training: round(floor * uniform(0.66, 0.74), 1)
      old_held_out: round(floor * uniform(1.38, 1.48), 1)
      training: old_training if added == "copies" else round(floor * (0.97 if added == "alike" else uniform(3, 4)), 1)
      held_out: old_held_out if added == "copies" else round(floor * (1.03 if added == "alike" else 1.11), 1)
    prompt: |
      A supplier adds 1,800 rows to your 200, and you refit the same least-squares model. Its held-out
      error is measured on one large set, from the same source as your first 200 rows.

      {{ table([200, 2000], [old_training, training], [old_held_out, held_out], headers=["Rows", "Training MSE", "Held-out MSE"], decimals=1) }}

      What are the added rows most likely to be?
    choices:
      - text: Fresh rows much like the old ones
        correct: added == "alike"
        why: Such rows make the two errors close in on each other, with training error rising and held-out error falling.
      - text: Fresh rows with far more noise
        correct: added == "noisier"
        why: Such rows lift the training error far above the error on the cleaner held-out set.
      - text: Nine copies of each old row
        correct: added == "copies"
        why: Copies leave the fit as it was, so neither error moves.
    hints:
      - With more rows from the same source, where does each of the two errors go?
    solution: |
      {{ "The rise in training error is normal. The old figure was flattering, because the model could fit some of the noise in 200 rows. Both errors are now near the plateau." if added == "alike" else "Some rise in training error is normal, but only up to about the held-out error. This one has gone far past it, so the training rows are now harder to predict than the held-out ones." if added == "noisier" else "The wide gap shows variance, which ten times as many fresh rows should have cut. Nothing moved, so the added rows hold no new information." }}

  - id: read-the-learning-curve
    type: choice
    tags: [learning-curves, bias-variance]
    lesson: learning-curves
    let:
      limit: pick(["bias", "variance", "noise"])
      floor: pick([2, 10, 20])
      steps: arange(1, 9)
      rows: pick([100, 250, 500, 1000]) * steps
      plateau: floor * (uniform(2.6, 3.2) if limit == "bias" else 1.03)
      gap: uniform(2.7, 3.3) / steps^0.45 if limit == "variance" else uniform(0.35, 0.5) / steps^1.4 if limit == "bias" else uniform(1.5, 2.5) / steps^1.9
      held_out: round(plateau * (1 + gap) * uniform(0.99, 1.01, 8), 2)
      training: round(plateau / (1 + gap) * uniform(0.99, 1.01, 8), 2)
    prompt: |
      You are now training on {{ rows[-1]:,d }} rows. The noise floor was estimated from cases with
      identical inputs. What does this learning curve advise?

      {{ line(rows, held_out, label="held-out", x_label="training rows", y_label="MSE", y_limits=[0, 4.8 * floor]) + line(rows, training, label="training") + rule(y=floor, label="noise floor") }}
    choices:
      - text: 'Bias is the limit: try a more flexible model'
        correct: limit == "bias"
        why: Bias shows as two curves that have met well above the noise floor.
      - text: 'Variance is the limit: gather more rows'
        correct: limit == "variance"
        why: Variance shows as a gap that is still wide at the right, with held-out error still falling.
      - text: 'Noise is the limit: look for new inputs'
        correct: limit == "noise"
        why: Only noise is left when both curves have reached the floor.
    hints:
      - Look at the right-hand end. Have the curves met and, if so, at what height?
    solution: |
      At {{ rows[-1]:,d }} rows, held-out error is {{ held_out[-1]:.1f }} and training error is
      {{ training[-1]:.1f }}, against a floor of {{ floor }}.
      {{ "The curves have met far above the floor, so more rows would change little. The model is too stiff." if limit == "bias" else "The gap is wide and still closing, so more rows should help. So might a simpler model." if limit == "variance" else "Both curves have reached the floor, so neither more rows nor more flexibility can gain much." }}

  - id: find-the-plateau
    type: parts
    tags: [learning-curves, bias-variance]
    lesson: learning-curves
    let:
      noise: pick([2, 3, 4])
      level: noise^2 * uniform(1.5, 3.5)
      rows: pick([50, 100, 200]) * [1, 2, 4, 8]
      gap: uniform(0.3, 0.5) / [1, 2, 4, 8]
      training: round(level * (1 - gap * uniform(0.85, 1, 4)), 1)
      held_out: round(level * (1 + gap * uniform(1, 1.15, 4)), 1)
      middle: (training[-1] + held_out[-1]) / 2
      b2: middle - noise^2
    cases:
      - data: [noise, rows, training, held_out]
        let:
          evidence: '"The noise has an SD of " + text(noise) + "."'
          working: '"The floor is " + text(noise) + "²"'
          wrong_floor: noise
      - data: [pair_gap, rows, training, held_out]
        let:
          pair_gap: 2 * noise^2
          evidence: '"In many pairs of cases with identical inputs, the two outcomes have a mean squared difference of " + text(pair_gap) + "."'
          working: '"Both outcomes in a pair carry noise, so the floor is " + text(pair_gap) + " / 2"'
          wrong_floor: pair_gap
    prompt: |
      These are the mean squared errors of a least-squares model. {{ evidence }}

      {{ table(rows, training, held_out, headers=["Rows", "Training", "Held-out"], decimals=1) }}
    parts:
      - id: plateau
        type: numeric
        prompt: Estimate the held-out error with unlimited rows, as the midpoint of the two curves at {{ rows[-1]:,d }} rows.
        answer: middle
        decimals: 2
        mistakes:
          - answer: noise^2
            name: floor for plateau
            why: That is the noise floor. More rows remove the variance, but the bias remains.
      - id: bias2
        type: numeric
        prompt: What bias² does that imply?
        answer: b2
        decimals: 2
        follow: plateau - noise^2
        mistakes:
          - answer: middle - wrong_floor
            name: wrong noise floor
            why: That subtracts {{ wrong_floor }}. {{ working }} = {{ noise^2 }}.
          - answer: middle
            name: noise left in
            why: The plateau is bias² + $\sigma^2$. Take the noise out.
          - answer: held_out[-1] - training[-1]
            name: gap for bias
            why: The gap between the curves reflects variance. Bias² is the plateau's height above the floor.
    hints:
      - With unlimited rows, one of the three terms vanishes. The plateau is the sum of the other two.
    solution: |
      The plateau is about ({{ training[-1]:.1f }} + {{ held_out[-1]:.1f }}) / 2 = {{ middle:.2f }}. It
      is bias² + $\sigma^2$. {{ working }} = {{ noise^2 }}, and bias² is about
      {{ middle:.2f }} − {{ noise^2 }} = {{ b2:.2f }}.

      More rows could gain only about {{ held_out[-1] - middle:.2f }}. A model of a better shape could
      gain up to {{ b2:.2f }} more.

  - id: buy-more-labels
    type: open
    tags: [learning-curves, sample-size]
    lesson: learning-curves
    cases:
      - prompt: |
          Your team can pay to label four times as many rows. Using only the rows that you have now, how
          would you judge whether that will help the present model?
        answer: |
          Train on growing random subsets, and plot training error and error on a fixed held-out set
          against their size. If a wide gap remains and held-out error is still falling, variance is
          large and more rows should help. If the curves have met and levelled off, what is left is bias
          and noise, which more rows will hardly touch.
        points:
          - Draw a learning curve from subsets of the present rows
          - A wide gap, with held-out error still falling, favours more rows
          - Curves that have met and levelled off do not
      - prompt: |
          A regression's training and held-out errors have met and levelled off at 12. One colleague
          wants to buy more rows, and another wants a more flexible model. What can you tell each of
          them, and what would you measure next?
        answer: |
          The curves have met, so the variance is small and more rows will gain little. The 12 is bias²
          plus noise, and the curves cannot say how it divides. Estimate the noise floor, for instance as
          half the mean squared difference between cases with identical inputs. A more flexible model can
          help only if the floor is well under 12.
        points:
          - More rows will gain little, since the curves have met
          - Flexibility can help only if the noise floor is well under 12
          - Estimate the floor from cases with identical inputs, or bound it by trying a more flexible model

  - id: best-degree-moves
    type: choice
    tags: [bias-variance, sample-size]
    lesson: lab-bias-variance
    prompt: |
      Polynomials are fitted to random points on a noisy sine wave, and the best degree is the one with
      the lowest expected squared error on new observations. {{ change }}

      What happens to the best degree?
    shuffle: false
    choices:
      - text: It rises
        correct: move > 0
        why: The best degree rises when variance shrinks, so that extra terms cost less than the bias² that they save.
      - text: It stays the same
        correct: move == 0
        why: The best degree stays when a change affects the error of every degree alike.
      - text: It falls
        correct: move < 0
        why: The best degree falls when variance grows, so that the highest terms cost more than the bias² that they save.
    cases:
      - let:
          change: '"The noise SD stays at 0.3, and you go from 30 training points to 300."'
          move: 1
        solution: Every degree's variance shrinks while the cubic's bias stays, so the winner goes from degree 3 to degree 5.
      - let:
          change: '"You keep 100 training points, and the noise SD goes from 0.1 to 1."'
          move: -1
        solution: Each extra coefficient now costs about 100 times as much variance, so the winner goes from degree 5 to degree 3.
      - let:
          change: '"The training sets stay as they are, but the new observations come from a sensor with twice the noise SD."'
          move: 0
        solution: The fits are unchanged. The higher floor is added to every degree's error alike.
      - let:
          change: '"The noise SD stays at 0.3, and you go from 200 training points to 25."'
          move: -1
        solution: With so few points, degree 5 has far more variance than the bias² that it saves, so degree 3 takes over.
      - let:
          change: '"You keep 100 training points, and the noise SD goes from 0.6 to 0.1."'
          move: 1
        solution: Cleaner data make each extra coefficient cheaper, so the winner goes from degree 3 to degree 5.
      - let:
          change: '"You convert every outcome, in training and in use, from metres to centimetres."'
          move: 0
        solution: The wave and the noise grow together. Every degree's error is multiplied by 10,000, which keeps their order.

  - id: wild-at-the-edges
    type: choice
    tags: [overfitting, simulation]
    lesson: lab-bias-variance
    let:
      fault: pick(["few", "shared", "own"])
      typical: round(uniform(0.12, 0.4), 3)
      average: round(typical * (uniform(50, 400) if fault == "few" else uniform(1.02, 1.06) if fault == "shared" else uniform(1.06, 1.15)), 3)
      bias2: round(typical * uniform(0.92, 0.97) if fault == "shared" else average * uniform(0.003, 0.006) + 0.001, 3)
    prompt: |
      A polynomial is refitted to 400 sets of random points on a noisy curve. Each fit's test error is
      its mean squared distance from the noise-free curve.

      {{ table([average], [typical], [bias2], headers=["Mean test error", "Median test error", "Bias²"], decimals=3) }}

      What accounts for most of the mean test error?
    choices:
      - text: A few fits that swing far more wildly than the rest
        correct: fault == "few"
        why: A few wild fits pull the mean far above the median.
      - text: Ordinary fits, which miss in much the same way
        correct: fault == "shared"
        why: A shared miss is bias, so it shows as a bias² close to the mean test error.
      - text: Ordinary fits, which miss in different ways
        correct: fault == "own"
        why: That is ordinary variance. It shows as a median near the mean, with a bias² far below both.
    hints:
      - Compare the mean with the median, and then with bias².
    solution: |
      {{ "The mean is far above the median, so a few fits supply most of it. Nothing holds a flexible curve where its training set has a gap, above all at the ends of the range." if fault == "few" else "The median is near the mean, so the typical fit is about this bad. Bias² makes up nearly all of the error: the polynomial is too stiff to follow the curve." if fault == "shared" else "The median is near the mean, so the typical fit is about this bad. Bias² is tiny, so the average fit is good, and each fit follows its own noise." }}
