bank: anscombe
title: Anscombe's quartet

tables:
  quartet: anscombe.csv

lessons:
  - id: plot-first
    title: Equal summaries, unlike data
    needs: [regression/residual-plots]
    let:
      x: quartet.x3
      y: quartet.y3
      fit: ols(x, y)
      rest: ols(x[y < 12], y[y < 12])
    text: |
      These four data sets come from F. J. Anscombe, "Graphs in Statistical Analysis", 1973. Each has 11
      points. In each, $x$ has mean 9 and SD 3.32, $y$ has mean 7.50 and SD 2.03, and $r$ is 0.82.

      The least-squares line depends on nothing else. Its slope is $r\,s_y/s_x$, which is
      $\text{cov}(x, y)/\text{var}(x)$, and its intercept is $\bar y - \text{slope} \times \bar x$. So
      all four share the line $y = 3 + 0.5x$. They also share the sum of squared residuals, an
      $R^2$ of 0.67, and even the slope's standard error.

      {{ panels(scatter(quartet.x1, quartet.y1, title="I", x_label="x", y_label="y", x_limits=[3, 20], y_limits=[2, 14]), scatter(quartet.x2, quartet.y2, title="II", x_label="x", y_label="y", x_limits=[3, 20], y_limits=[2, 14]), scatter(quartet.x3, quartet.y3, title="III", x_label="x", y_label="y", x_limits=[3, 20], y_limits=[2, 14]), scatter(quartet.x4, quartet.y4, title="IV", x_label="x", y_label="y", x_limits=[3, 20], y_limits=[2, 14])) }}

      - **I** is a line with noise. The summary is fair.
      - **II** is a smooth curve. The model has the wrong shape.
      - **III** is a tight line and one **outlier**, a point far from the pattern of the rest.
      - **IV** has one point far out in $x$. Such a point has high **leverage**: it pulls the line
        towards itself, so its residual is much smaller than its distance from the other points' line.
        Here the others give no slope at all.

      Summaries describe data of a shape that you already know. Plot first: the data if you can, and
      the residuals if there are many features.

      ## Worked example

      Fit set III from its summaries, and then look at it.

      1. The covariance is {{ cov(x, y):.3f }} and the variance of $x$ is {{ var(x) }}, so the slope is
         ${{ cov(x, y):.3f }}/{{ var(x) }} = {{ fit.slope:.2f }}$.
      2. The intercept is ${{ mean(y):.2f }} - {{ fit.slope:.2f }} \times {{ mean(x) }} = {{ fit.intercept:.2f }}$.
      3. The plot shows one point, at $x = 13$, far above the rest.
      4. Without it the slope is {{ rest.slope:.2f }}, and $R^2$ is {{ rest.r2:.2f }}. That one point
         tilts the line, and causes almost all of the scatter around it.

      ## The usual mistake

      People drop an odd point because the fit then improves. That usually happens whether the point is
      an error or not. Trace it first. Correct or remove a proven error, and say so. Keep a real case
      of the kind that you must predict. While you cannot tell, report both fits.

      ## In Python

      ```python
      import numpy as np
      from scipy import stats

      x = np.array([{{ x }}])
      y = np.array([{{ y[:6] }},
                    {{ y[6:] }}])
      fit = stats.linregress(x, y)
      print(fit.slope, fit.rvalue)  # {{ fit.slope:.2f }} and {{ corr(x, y):.2f }}

      residuals = y - (fit.intercept + fit.slope * x)
      rest = np.abs(residuals) < np.abs(residuals).max()
      print(stats.linregress(x[rest], y[rest]).slope)  # {{ rest.slope:.2f }}
      ```

  - id: held-out-error
    title: RMSE and mean bias error
    needs: [plot-first, validation/k-fold]
    let:
      predicted: integers(20, 60, 4)
      e: shuffle([5, -2, 4, 1])
      actual: predicted + e
      scatter_squared: mean(e^2) - mean(e)^2
    text: |
      A held-out residual is $e = \text{actual} - \text{predicted}$, from a model that was fitted
      without that row. Two numbers sum up such residuals, both in the units of $y$.

      - The **root mean squared error**, $\text{RMSE} = \sqrt{\text{mean}(e^2)}$, measures their size.
      - The **mean bias error**, $\text{MBE} = \text{mean}(e)$, measures their direction. Positive
        means that the predictions run low. Some authors subtract the other way, so say which you use.

      With the residuals' SD computed by dividing by $n$, the two are linked:

      $$\text{RMSE}^2 = \text{SD}^2 + \text{MBE}^2$$

      In cross-validation, **pool** the residuals from all the folds into one list, and then compute
      each number once. If a fold's training rows all share one $x$, no slope can be estimated, and
      libraries differ in what they return. This course predicts the training mean of $y$.

      ## Worked example

      A model predicted delivery times of {{ predicted }} minutes. The actual times were {{ actual }}.

      1. The residuals are {{ e }}.
      2. Their mean, the MBE, is {{ mean(e) }}. The predictions run {{ mean(e) }} minutes low.
      3. Their squares are {{ e^2 }}, with a mean of {{ mean(e^2) }}. So the RMSE is
         $\sqrt{{{ mean(e^2) }}} = {{ sqrt(mean(e^2)):.2f }}$.
      4. Adding {{ mean(e) }} to every prediction removes the bias on these rows, and leaves an RMSE of
         $\sqrt{{{ mean(e^2) }} - {{ mean(e) }}^2} = {{ sqrt(scatter_squared):.2f }}$. That is the SD, which
         no constant can reduce.

      ## The usual mistake

      An MBE of zero is taken as the sign of a good model. But large errors can cancel. Over all its
      training rows, a least-squares fit with an intercept always has an MBE of zero, however wrong its
      shape. It can still run low in one range of $x$ and high in another.

      ## In Python

      ```python
      import numpy as np
      from sklearn.metrics import root_mean_squared_error

      actual = np.array([{{ actual }}])
      predicted = np.array([{{ predicted }}])
      print(root_mean_squared_error(actual, predicted))  # {{ sqrt(mean(e^2)):.2f }}
      print(np.mean(actual - predicted))  # {{ mean(e):.2f }}
      print(np.std(actual - predicted))  # {{ sqrt(scatter_squared):.2f }}
      ```

  - id: lab-quartet
    title: 'Lab: cross-validating the quartet'
    needs: [held-out-error]
    seed: 6
    knobs:
      split: {values: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], default: 1, label: Shuffle number}
      k: {values: [2, 3, 5, 11], default: 3, label: Folds}
    let:
      names: '["I", "II", "III", "IV"]'
      x: columns(quartet.x1, quartet.x2, quartet.x3, quartet.x4)
      y: columns(quartet.y1, quartet.y2, quartet.y3, quartet.y4)
      xs: transpose(x)
      ys: transpose(y)
      r: '[corr(xs[0], ys[0]), corr(xs[1], ys[1]), corr(xs[2], ys[2]), corr(xs[3], ys[3])]'
      slope: r * sd(ys) / sd(xs)
      intercept: mean(ys) - slope * mean(xs)
      # One shuffle a row, holding each point's fold.
      dealt: repeat(arange(k), 11 // k + (arange(k) < 11 % k))
      first: dealt[argsort([0, 5, 9, 10, 1, 2, 4, 8, 3, 6, 7])]
      folds: reshape(concat(first, reshape(dealt[argsort(uniform(0, 1, [999, 11]))], -1)), 1000, 11)
      # A row for each point of each shuffle, weighting the points that its line is fitted to.
      trains: reshape(reshape(folds, 1000, 11, 1) != reshape(folds, 1000, 1, 11), 11000, 11)
      weights: trains / reshape(sum(trains), 11000, 1)
      mean_x: weights @ x
      mean_y: weights @ y
      var_x: weights @ x^2 - mean_x^2
      slopes: where(var_x > 1e-6, (weights @ (x * y) - mean_x * mean_y) / max(var_x, 1e-6), 0)
      point: arange(11000) % 11
      errors: reshape(transpose(y[point] - mean_y - slopes * (x[point] - mean_x)), 4, 1000, 11)
      rmse: transpose(sqrt(mean(errors^2)))
      mbe: transpose(mean(errors))
      wins: sum(reshape(arange(4), 4, 1) == argmin(rmse))
    text: |
      A line is cross-validated on each of Anscombe's sets, with the same {{ k }} folds for all four.
      RMSE and MBE pool the held-out residuals, actual minus predicted, for shuffle {{ split }}. The
      last column is the share of 1,000 shuffles in which that set has the lowest RMSE.

      {{ table(names, intercept, slope, r, rmse[split - 1], mbe[split - 1], round(wins / 10), headers=["set", "intercept", "slope", "r", "RMSE", "MBE", "lowest (%)"], decimals=2) }}

      In this shuffle, set {{ names[argmin(rmse[split - 1])] }} has the lowest RMSE.

      - With 3 folds, step through the shuffles. Set I, the only one that a line describes fairly,
        comes first only about half the time. With 11 points, the luck of the split is as large as the
        gaps between sets I to III.
      - Choose 11 folds, which is leave-one-out. The shuffle no longer matters, but the luck of the
        sample remains, and sets I to III are close.
      - Watch set IV. When its far point is held out, the training $x$ is constant, so the prediction
        is the training mean. It misses by more than 4.

      No held-out score says what is wrong with a fit. The plots do:

      {{ panels(scatter(xs[0], ys[0], title="I", x_label="x", y_label="y", x_limits=[3, 20], y_limits=[2, 14]), scatter(xs[1], ys[1], title="II", x_label="x", y_label="y", x_limits=[3, 20], y_limits=[2, 14]), scatter(xs[2], ys[2], title="III", x_label="x", y_label="y", x_limits=[3, 20], y_limits=[2, 14]), scatter(xs[3], ys[3], title="IV", x_label="x", y_label="y", x_limits=[3, 20], y_limits=[2, 14])) }}

      Data: F. J. Anscombe, "Graphs in Statistical Analysis", 1973.

      ## Worked example

      Follow set I through shuffle {{ split }}.

      1. Its first point is ({{ xs[0][0] }}, {{ ys[0][0] }}). Holding out that point's fold leaves
         {{ sum(folds[split - 1] != folds[split - 1][0]) }} points to train on.
      2. Their line predicts {{ ys[0][0] - errors[0][split - 1][0]:.2f }} there, so the residual is
         {{ errors[0][split - 1][0]:.2f }}.
      3. Doing the same for every point gives {{ errors[0][split - 1]:.2f }}.
      4. The root of their mean square is the RMSE, {{ rmse[split - 1][0]:.2f }}. Their mean is the MBE,
         {{ mbe[split - 1][0]:.2f }}.

      ## The usual mistake

      People rank close scores from one shuffle of a small data set. Repeat the shuffle, and see whether
      the order holds. Even then, a steady order removes only the luck of the split, and not the luck of
      the sample.

      ## In Python

      `PredefinedSplit` reuses the lab's folds. For new ones, pass `cv=KFold({{ k }}, shuffle=True)`.

      ```python
      import numpy as np
      from sklearn.linear_model import LinearRegression
      from sklearn.model_selection import PredefinedSplit, cross_val_predict

      X = np.array([{{ xs[0] }}]).reshape(-1, 1)
      y = np.array([{{ ys[0][:6] }},
                    {{ ys[0][6:] }}])
      folds = PredefinedSplit([{{ folds[split - 1] }}])
      e = y - cross_val_predict(LinearRegression(), X, y, cv=folds)
      print(np.sqrt(np.mean(e**2)))  # {{ rmse[split - 1][0]:.2f }}
      print(np.mean(e))  # {{ mbe[split - 1][0]:.2f }}
      ```

questions:
  - id: what-equal-summaries-fix
    type: choice
    tags: [summaries, regression]
    lesson: plot-first
    prompt: |
      Two data sets of the same size agree on the mean and SD of $x$, the mean and SD of $y$, and the
      correlation. You fit a least-squares line to each, and compare two things:

      1. {{ first }}
      2. {{ second }}

      Which of them must be the same for the two sets?
    shuffle: false
    choices:
      - text: The first, but not the second
        correct: first_fixed and not second_fixed
        why: That is so when only the second depends on where single points lie.
      - text: The second, but not the first
        correct: second_fixed and not first_fixed
        why: That is so when only the first depends on where single points lie.
      - text: Both the first and the second
        correct: first_fixed and second_fixed
        why: That is so when each can be computed from the summaries and the number of points.
      - text: Neither the first nor the second
        correct: not first_fixed and not second_fixed
        why: That is so when each depends on where single points lie, which the summaries do not record.
    cases:
      - let:
          first: '"The slope of the line."'
          second: '"The size of the largest residual."'
          first_fixed: true
          second_fixed: false
        solution: The slope is $r\,s_y/s_x$. The residuals' sum of squares is fixed too, but it may be spread evenly or come from one point.
      - let:
          first: '"The pattern in the plot of residuals."'
          second: '"The standard error of the slope."'
          first_fixed: false
          second_fixed: true
        solution: The residuals may form a cloud, an arch or one spike. The usual standard error depends only on $n$, $r$ and the two SDs.
      - let:
          first: '"The value that the line predicts at x = 10."'
          second: '"The sum of the squared residuals."'
          first_fixed: true
          second_fixed: true
        solution: The summaries fix the slope and the intercept, and so every prediction. The sum of squares is $(n - 1)\,s_y^2\,(1 - r^2)$.
      - let:
          first: '"The slope after the point with the largest x is removed."'
          second: '"The number of points above the line."'
          first_fixed: false
          second_fixed: false
        solution: Both depend on where single points lie. Anscombe's sets differ in both, and set IV is left with no slope at all.

  - id: summarise-a-look-alike
    type: parts
    tags: [summaries, regression]
    lesson: plot-first
    let:
      x: arange(11) + integers(2, 7)
      kind: pick(["curve", "outlier", "noise"])
      shape: pick([-1, 1]) * (1 * (arange(11) == pick([1, 8, 9])) if kind == "outlier" else (x - mean(x))^2)
      odd: ols(x, shape).residuals
      noise: ols(x, [1, -1, -1, 1, -1, 1, 1, -1, 1, -1, 1] * uniform(0.3, 1, 11)).residuals
      trend: uniform(5, 9) + uniform(0.4, 1.2) * x
      size: uniform(0.9, 1.9)
      patterned: round(trend + size * odd / sd(odd), 2)
      noisy: round(trend + size * noise / sd(noise), 2)
      y: noisy if kind == "noise" else patterned
      twin: patterned if kind == "noise" else noisy
      fit: ols(x, y)
    require:
      - min(y) > 0
    data: [x, y]
    prompt: '`x` and `y` hold 11 points. Summarise them as a report would, and then plot them.'
    parts:
      - id: r
        type: numeric
        prompt: What is Pearson's $r$?
        answer: pearson(x, y).r
        decimals: 2
      - id: slope
        type: numeric
        prompt: What is the slope of the least-squares line of $y$ on $x$?
        answer: fit.slope
        decimals: 2
        follow: r * sd(y) / sd(x)
        mistakes:
          - name: x regressed on y
            answer: cov(x, y) / var(y)
            why: That predicts $x$ from $y$. Divide the covariance by the variance of $x$.
      - id: picture
        type: choice
        prompt: What does `scatter(x, y)` show?
        choices:
          - text: The points follow a smooth curve
            correct: kind == "curve"
            why: That shows as a steady bend, with no point out of step with its neighbours.
          - text: One point is far off a tight line
            correct: kind == "outlier"
            why: That shows as ten points in a row and one well away from them.
          - text: The points scatter all along a line
            correct: kind == "noise"
            why: That shows as points on both sides of a straight trend, with none far more astray than the rest.
    hints:
      - The scratchpad has `corr`, `cov`, `var` and `scatter`.
    solution: |
      `corr(x, y)` is {{ corr(x, y):.3f }}, and `cov(x, y) / var(x)` is {{ fit.slope:.3f }}. The
      look-alike below has $r = {{ corr(x, twin):.3f }}$ and a slope of
      {{ ols(x, twin).slope:.3f }}. Only a plot tells you which one you have.

      {{ panels(scatter(x, y, title="Yours", x_label="x", y_label="y"), scatter(x, twin, title="A look-alike", x_label="x", y_label="y")) }}

  - id: name-the-shape
    type: choice
    tags: [summaries, plots]
    lesson: plot-first
    let:
      kind: pick(["noise", "curve", "outlier", "leverage"])
      start: integers(2, 8)
      x: start + (repeat([3, 14], [10, 1]) if kind == "leverage" else arange(11))
      shape: (x - mean(x))^2 if kind == "curve" else 1 * (arange(11) == pick([2, 3, 7, 8])) if kind == "outlier" else [1, -1, -1, 1, -1, 1, 1, -1, 1, -1, 1] * uniform(0.3, 1, 11)
      e: pick([-1, 1]) * ols(x, shape).residuals
      slope: pick([-1, 1]) * uniform(0.5, 2)
      y: round(uniform(25, 45) + slope * (x - mean(x) + 2.35 * e / sd(e)), 1)
    prompt: |
      A report says only that these 11 points have $r = {{ corr(x, y):.2f }}$. What does the plot show?

      {{ scatter(x, y, x_label="x", y_label="y") }}
    choices:
      - text: A straight trend with scatter all along it
        correct: kind == "noise"
        why: That is like Anscombe's set I, with points on both sides of a line and no pattern among them.
      - text: A smooth curve with almost no scatter
        correct: kind == "curve"
        why: That is like Anscombe's set II, with a steady bend from one end to the other.
      - text: A tight sloping line with one point off it
        correct: kind == "outlier"
        why: That is like Anscombe's set III, with ten points in a sloping row and one astray.
      - text: A single x value, apart from one far point
        correct: kind == "leverage"
        why: That is like Anscombe's set IV, with ten points in an upright stack and one far to the side.
    hints:
      - Cover the oddest point with a finger. What do the other ten show?
    solution: |
      {{ "A line is a fair summary of these points." if kind == "noise" else "A line has the wrong shape here. A squared term would fit almost perfectly." if kind == "curve" else "Ten points lie on a line, and one tilts the fit and lowers the correlation. Find out where it came from." if kind == "outlier" else "The whole slope rests on one point. You need data at other values of x before you trust it." }}
      All four shapes can give this same $r$.

  - id: innocent-residual
    type: choice
    tags: [leverage, regression]
    lesson: plot-first
    prompt: |
      {{ study }} You leave that point out, and fit the least-squares line again. How well does the new
      line predict it?
    choices:
      - text: It misses by much the same amount as before
        correct: leverage == "low"
        why: A point with plenty of neighbours in $x$ has low leverage, so the line hardly moves without it.
      - text: It misses by many times the amount that it did before
        correct: leverage == "high"
        why: A point far out in $x$ has high leverage. It pulls the line close, which hides its disagreement with the rest.
      - text: It is undefined, as the rest give no slope
        correct: leverage == "total"
        why: A slope needs at least two different values of $x$ among the remaining points.
    cases:
      - let:
          study: '"Ten load tests ran with 8 workers, and one with 19. In a line of throughput on workers, the run with 19 has a residual of exactly 0."'
          leverage: '"total"'
        solution: The line joins the mean at 8 to the lone point at 19, whatever its value. Its zero residual says nothing, since no other run checks it.
      - let:
          study: '"Forty jobs have input sizes spread evenly from 1 to 40 GB. In a line of time on size, the job of 20 GB has a residual of 2 seconds."'
          leverage: '"low"'
        solution: The job is in the middle of the data, and has little pull. Without it, the line misses it by 2.05 seconds.
      - let:
          study: '"Ten shops have from 1 to 10 staff, and one has 60. In a line of sales on staff, the large shop has a residual of just £200."'
          leverage: '"high"'
        solution: The large shop all but sets the slope. The line through the other ten misses it by thousands of pounds.
      - let:
          study: '"Twenty models were trained for 5 epochs, and twenty for 50. In a line of score on epochs, one of the long runs has a residual of 1 point."'
          leverage: '"low"'
        solution: Nineteen other runs hold the line in place at 50 epochs. Without this one, it is missed by 1.05 points.

  - id: what-to-do-with-an-outlier
    type: choice
    tags: [outliers, plots]
    lesson: plot-first
    choices:
      - text: Leave it out of the fit, and state the reason
        correct: point == "foreign"
        why: This is right when evidence from outside the plot shows that the point does not belong, and it cannot be mended.
      - text: Correct its value, and then fit the line again
        correct: point == "mendable"
        why: This is right when the point is a proven error, and its true value is known.
      - text: Keep it, and allow for such cases in the model
        correct: point == "real"
        why: This is right when the point is real, and of a kind that the model will meet again.
      - text: Report both fits, and trace where it came from
        correct: point == "unknown"
        why: This is right while the cause is unknown. A better $R^2$ cannot tell an error from a real case.
    cases:
      - let: {point: '"unknown"'}
        prompt: |
          A plot of job time against input size shows ten points on a tight line, and one far above it.
          Dropping that one raises $R^2$ from 0.67 to nearly 1. Nothing else is known about it. What
          should you do with the point?
        solution: It may be a logging fault, or a real slow case that users will meet. The numbers cannot say which.
      - let: {point: '"mendable"'}
        prompt: |
          In a plot of shipping cost against weight, one parcel lies far from the line. Its receipt shows
          2.4 kg, which was typed in as 24. What should you do with the point?
        solution: The receipt proves the error and supplies the true value, so nothing need be thrown away.
      - let: {point: '"real"'}
        prompt: |
          You are modelling the latency that users get. One request of 50 lies far above the line. Its
          trace shows a cache miss, as happens to about 2% of live requests. What should you do with the
          point?
        solution: Users do meet cache misses. A model fitted without them promises latencies that are too low.
      - let: {point: '"foreign"'}
        prompt: |
          You are modelling what customers spend. One order lies far above the line. It proves to be a
          dummy order, with made-up amounts, that an engineer placed to test the checkout. What should
          you do with the point?
        solution: The order is not from the population being modelled, and it has no true value to restore.

  - id: dashboard-of-summaries
    type: open
    tags: [summaries, plots]
    lesson: plot-first
    cases:
      - prompt: |
          A monitor tracks a feature's mean, its SD and its correlation with the target. None has moved,
          so a colleague says that the data have not changed. Does that follow, and what would you look
          at?
        answer: |
          No. Very different data can share all of those numbers, as Anscombe's quartet shows: the
          relationship could have bent, or come to rest on a few extreme points. Plot the target against
          the feature, before and after, and plot the model's residuals.
        points:
          - Means, SDs and a correlation do not fix the shape of the data
          - Names a change that they could miss, such as a curve or outliers
          - Compare plots of the data or the residuals
      - prompt: |
          In a daily batch of 200 rows, a feature's correlation with the target falls from 0.9 to 0.3,
          and the feature's SD triples. A colleague says that the feature has stopped working for most
          users. Does that follow, and what would you look at?
        answer: |
          No. A single wild value can inflate the SD and wreck the correlation while the other 199 rows
          follow the old line. The same summaries could also come from noise in every row. Plot the
          target against the feature to see which it is, and trace any odd points.
        points:
          - One or a few extreme rows can cause both changes
          - The summaries cannot tell that from a change in every row
          - Plot the batch, and trace any odd points
      - prompt: |
          A colleague sums up 300 points by their line, its $R^2$ and the residuals' SD. She first
          plotted the points and the residuals, and saw an even, straight band with no stray points.
          Does Anscombe's quartet give you reason to object? Why?
        answer: |
          No. The quartet shows that summaries cannot reveal the shape of the data, and she checked the
          shape by plotting. For a straight band with even scatter, as in set I, those numbers are a
          fair description.
        points:
          - Her summary is fair
          - The plots ruled out a curve, an outlier and a point of high leverage

  - id: size-and-direction
    type: parts
    tags: [rmse, mean-bias-error]
    lesson: held-out-error
    let:
      predicted: integers(20, 60, 5)
      actual: predicted + round(normal(pick([-3, 3]), 4, 5))
      e: actual - predicted
      spread: sqrt(mean((e - mean(e))^2))
    require:
      - 1.5 < abs(mean(e)) < 6
      - 2 < spread < 6
      - min(e) < 0 < max(e)
    data: [actual, predicted]
    prompt: |
      A model predicted five held-out delivery times, in minutes.

      {{ table(actual=actual, predicted=predicted) }}
    parts:
      - id: mbe
        type: numeric
        prompt: What is the mean bias error, taking actual minus predicted?
        answer: mean(e)
        unit: min
        decimals: 1
        mistakes:
          - name: absolute for signed error
            answer: mean(abs(e))
            why: That is the mean absolute error. The MBE keeps the signs.
      - id: rmse
        type: numeric
        prompt: What is the RMSE?
        answer: sqrt(mean(e^2))
        unit: min
        decimals: 2
        mistakes:
          - name: square for root
            answer: mean(e^2)
            why: That is the mean squared error. Take its root.
          - name: SD for RMSE
            answer: sd(e)
            why: That is the residuals' SD, which measures them from their own mean. RMSE measures them from zero.
          - name: absolute for squared error
            answer: mean(abs(e))
            why: That is the mean absolute error. Square, average, then take the root.
      - id: corrected
        type: numeric
        prompt: What would the RMSE on these five be if the MBE were added to every prediction?
        answer: spread
        unit: min
        decimals: 2
        follow: sqrt(rmse^2 - mbe^2)
        mistakes:
          - name: roots subtracted
            answer: sqrt(mean(e^2)) - abs(mean(e))
            why: It is the squares that add. Subtract MBE² from RMSE², then take the root.
          - name: n − 1 for n
            answer: sd(e)
            why: That divides by $n - 1$. An RMSE divides by $n$.
    hints:
      - Start from `e = actual - predicted`.
      - Adding a constant to the predictions moves the residuals' mean but not their spread.
    solution: |
      The residuals are {{ e }}. Their mean is {{ mean(e):.1f }}, so the predictions run
      {{ "low" if mean(e) > 0 else "high" }}. Their mean square is {{ mean(e^2):.1f }}, so the RMSE is
      {{ sqrt(mean(e^2)):.2f }}.

      Removing the offset leaves $\sqrt{{{ mean(e^2):.1f }} - {{ mean(e)^2:.2f }}} = {{ spread:.2f }}$.
      That part is scatter, which no constant can mend.

  - id: zero-bias
    type: choice
    tags: [mean-bias-error]
    lesson: held-out-error
    prompt: |
      A straight line with an intercept is fitted by least squares to {{ study }} What is its mean bias
      error there, taking actual minus predicted?
    shuffle: false
    choices:
      - text: It is negative
        correct: mbe < 0
        why: The MBE is negative where the points lie below the line on average.
      - text: It is zero
        correct: mbe == 0
        why: Least squares makes the residuals cancel over the whole training set, but not over other sets of points.
      - text: It is positive
        correct: mbe > 0
        why: The MBE is positive where the points lie above the line on average.
    cases:
      - let:
          study: '"points that lie on an arch. You score it on those same points."'
          mbe: 0
        solution: The middle lies above the line and the ends below it, and they cancel exactly. A training MBE says nothing about the fit.
      - let:
          study: '"sales that rise with spending, but ever more slowly. You score it on new points from the same curve, at far higher spending."'
          mbe: -1
        solution: The line keeps climbing while the curve flattens, so the predictions run high.
      - let:
          study: '"points that lie on an arch. You score it on only the middle third of those points."'
          mbe: 1
        solution: The top of the arch lies above the line. The ends, which cancel it, are left out.
      - let:
          study: '"ten points on a tight line and one far above it. You score it on all eleven."'
          mbe: 0
        solution: The outlier lifts the line until the other ten residuals cancel its own exactly.
      - let:
          study: '"ten points on a tight line and one far above it. You score it on only the ten."'
          mbe: -1
        solution: All eleven residuals sum to zero, and the outlier's is positive. So the other ten have a negative sum.
      - let:
          study: '"run times that grow with the square of the input size. You score it on new runs with far larger inputs."'
          mbe: 1
        solution: The curve bends up and away from the line, so the predictions run low.

  - id: offset-or-scatter
    type: choice
    tags: [rmse, mean-bias-error]
    lesson: held-out-error
    let:
      left_a: sqrt(rmse_a^2 - mbe_a^2)
      left_b: sqrt(rmse_b^2 - mbe_b^2)
    prompt: |
      On one large held-out set, model A has an RMSE of {{ rmse_a }} and a mean bias error of {{ mbe_a }}.
      Model B has an RMSE of {{ rmse_b }} and a mean bias error of {{ mbe_b }}. You add the best constant
      to each model's predictions. How do their RMSEs on that set then compare?
    shuffle: false
    choices:
      - text: The first model, A, has the lower one
        correct: left_a < left_b
        why: That is so when A has the smaller RMSE² − MBE².
      - text: The second model, B, has the lower one
        correct: left_b < left_a
        why: That is so when B has the smaller RMSE² − MBE².
      - text: The two models have the same one
        correct: left_a == left_b
        why: That is so when RMSE² − MBE² is the same for both.
    solution: |
      The best constant is the MBE, and adding it leaves only the residuals' SD. Since
      RMSE² = SD² + MBE², A is left with $\sqrt{{{ rmse_a^2 }} - {{ mbe_a^2 }}} = {{ left_a }}$, and B with
      $\sqrt{{{ rmse_b^2 }} - {{ mbe_b^2 }}} = {{ left_b }}$.
    cases:
      - let: {rmse_a: 5, mbe_a: 4, rmse_b: 4, mbe_b: 0}
      - let: {rmse_a: 13, mbe_a: 5, rmse_b: 10, mbe_b: 0}
      - let: {rmse_a: 10, mbe_a: -6, rmse_b: 8, mbe_b: 0}
      - let: {rmse_a: 15, mbe_a: 0, rmse_b: 20, mbe_b: -16}
      - let: {rmse_a: 5, mbe_a: 3, rmse_b: 13, mbe_b: -12}
      - let: {rmse_a: 13, mbe_a: -5, rmse_b: 15, mbe_b: 9}

  - id: one-fold-of-the-quartet
    type: parts
    tags: [rmse, cross-validation]
    lesson: held-out-error
    let:
      which: pick([0, 1, 2, 3])
      x: '[quartet.x1, quartet.x2, quartet.x3, quartet.x4][which]'
      y: '[quartet.y1, quartet.y2, quartet.y3, quartet.y4][which]'
      held: shuffle(arange(11)) < 3
      x_train: x[not held]
      y_train: y[not held]
      x_test: x[held]
      y_test: y[held]
      flat: var(x_train) == 0
      slope: 0 if flat else cov(x_train, y_train) / var(x_train)
      intercept: mean(y_train) - slope * mean(x_train)
      e: y_test - intercept - slope * x_test
    require:
      - abs(mean(e)) > 0.1
    data: [x_train, y_train, x_test, y_test]
    prompt: |
      Eight points of Anscombe's set {{ ["I", "II", "III", "IV"][which] }} are in `x_train` and
      `y_train`. The other three, in `x_test` and `y_test`, are held out:

      {{ table(x=x_test, y=y_test, decimals=2) }}

      Fit a least-squares line to the eight. If their $x$ is constant, predict their mean $y$.
    parts:
      - id: rmse
        type: numeric
        prompt: What is the RMSE on the held-out points?
        answer: sqrt(mean(e^2))
        decimals: 2
        mistakes:
          - name: fitted to all the points
            answer: sqrt(mean(ols(x, y).residuals[held]^2))
            why: That uses the line through all 11 points, which has seen the held-out three.
          - name: square for root
            answer: mean(e^2)
            why: That is the mean squared error. Take its root.
          - name: SD for RMSE
            answer: sd(e)
            why: That is the residuals' SD, which measures them from their own mean. RMSE measures them from zero.
      - id: mbe
        type: numeric
        prompt: What is their mean bias error, taking actual minus predicted?
        answer: mean(e)
        decimals: 2
        mistakes:
          - name: fitted to all the points
            answer: mean(ols(x, y).residuals[held])
            why: That uses the line through all 11 points, which has seen the held-out three.
    hints:
      - The slope is `cov(x_train, y_train) / var(x_train)`, unless that variance is 0.
      - The line passes through the training means. Use it to predict at `x_test`.
    solution: |
      {{ "Every training x is 8, so there is no slope, and each prediction is the training mean, " + text(intercept, ".3f") if flat else "The training points give a slope of " + text(slope, ".4f") + " and an intercept of " + text(intercept, ".3f") }}.
      The held-out residuals are {{ e:.3f }}, so the RMSE is {{ sqrt(mean(e^2)):.2f }} and the MBE is
      {{ mean(e):.2f }}: on this fold the predictions run {{ "low" if mean(e) > 0 else "high" }}.

      Fitted and scored on all 11 points, every set in the quartet has an RMSE of 1.12 and an MBE of 0.

  - id: why-both-numbers
    type: open
    tags: [rmse, mean-bias-error]
    lesson: held-out-error
    cases:
      - prompt: |
          A model's daily forecasts are added up to plan 90 days of stock. On held-out days its RMSE is
          20 units, and its mean bias error (actual minus predicted) is 8. What does each number tell
          you, and which matters more for the plan?
        answer: |
          The RMSE says that a day's forecast typically misses by about 20 units. The MBE says that the
          forecasts run 8 low on average. Independent scatter largely cancels in a total, while a steady
          bias builds up, here to a shortfall of about 720 units. So the MBE matters more.
        points:
          - RMSE shows the size of the errors, and MBE their direction
          - The forecasts run low
          - A bias accumulates in a total, while scatter tends to cancel
      - prompt: |
          A model tells each customer when a delivery will arrive. On held-out orders its RMSE is 40
          minutes, and its mean bias error is 0. What does each number tell you, and which matters more
          to a customer?
        answer: |
          The MBE says only that early and late errors cancel on average. The RMSE says that a single
          estimate typically misses by about 40 minutes, which is what a customer meets. All of that
          error is scatter, so adding a constant cannot reduce it.
        points:
          - An MBE of zero means that the errors cancel, and not that they are small
          - A customer meets one error, so the RMSE matters more
      - prompt: |
          A model estimates room temperature. On held-out readings its RMSE is 2.5 degrees, and its mean
          bias error (actual minus predicted) is −2.4. What does each number tell you, and what would you
          try first?
        answer: |
          The estimates miss by about 2.5 degrees, and nearly all of that is one offset: they run 2.4
          high. Subtracting 2.4 from each leaves an RMSE of $\sqrt{2.5^2 - 2.4^2} = 0.7$. Check that on
          fresh readings, since the constant came from these.
        points:
          - The estimates run high
          - Nearly all of the error is a constant offset
          - Subtracting it leaves an RMSE of about 0.7

  - id: pool-the-folds
    type: parts
    tags: [rmse, cross-validation]
    lesson: held-out-error
    let:
      x: arange(4, 15)
      kind: pick([0, 1, 2])
      shape: '[normal(0, 1, 11), -(x - 9)^2, 1 * (x == pick([5, 12, 13]))][kind]'
      odd: ols(x, shape).residuals
      y: round(3 + 0.5 * x + 1.173 * odd / sd(odd), 2)
      fold: shuffle(repeat([1, 2, 3], [4, 4, 3]))
      one: ols(x[fold != 1], y[fold != 1])
      two: ols(x[fold != 2], y[fold != 2])
      three: ols(x[fold != 3], y[fold != 3])
      intercept: round([one.intercept, two.intercept, three.intercept], 3)
      slope: round([one.slope, two.slope, three.slope], 3)
      e: y - intercept[fold - 1] - slope[fold - 1] * x
      by_fold: sqrt([mean(e[fold == 1]^2), mean(e[fold == 2]^2), mean(e[fold == 3]^2)])
    require:
      - abs(mean(e)) > 0.05
    data: [x, y, fold, intercept, slope]
    prompt: |
      `x` and `y` hold 11 new points with the quartet's summaries, and `fold` gives each point's fold,
      from 1 to 3. These lines were fitted with one fold held out:

      {{ table(fold_held_out=[1, 2, 3], intercept=intercept, slope=slope, decimals=3) }}

      Predict each point from the line that did not see it, and pool the 11 residuals.
      `slope[fold - 1]` lists the slope to use for each point.
    parts:
      - id: rmse
        type: numeric
        prompt: What is the cross-validated RMSE?
        answer: sqrt(mean(e^2))
        decimals: 2
        mistakes:
          - name: training for held-out error
            answer: ols(x, y).rmse
            why: That scores one line on the points that it was fitted to.
          - name: folds averaged, not pooled
            answer: mean(by_fold)
            why: That averages the three folds' RMSEs. Pool the 11 squared residuals, and take one root.
          - name: square for root
            answer: mean(e^2)
            why: That is the mean squared error. Take its root.
      - id: mbe
        type: numeric
        prompt: What is the mean bias error, taking actual minus predicted?
        answer: mean(e)
        decimals: 2
    hints:
      - '`intercept[fold - 1]` works in the same way. Build all 11 predictions in one line.'
    solution: |
      With `e = y - (intercept[fold - 1] + slope[fold - 1] * x)`, the RMSE is `sqrt(mean(e^2))`, or
      {{ sqrt(mean(e^2)):.2f }}, and the MBE is `mean(e)`, or {{ mean(e):.2f }}.

      One line fitted and scored on all 11 points has an RMSE of {{ ols(x, y).rmse:.2f }}. Neither
      figure tells you that this set is {{ ["a line with noise", "a smooth curve", "a tight line with one outlier"][kind] }}:

      {{ scatter(x, y, x_label="x", y_label="y") }}

  - id: one-shuffle
    type: choice
    tags: [cross-validation]
    lesson: lab-quartet
    prompt: '{{ study }} A colleague reruns it with the rows shuffled by another seed. What should you expect?'
    choices:
      - text: The scores move, and a new winner is no surprise
        correct: rerun == "unstable"
        why: This happens when the luck of the split is as large as the gap between the scores.
      - text: The scores move, and the winner stays the same
        correct: rerun == "stable"
        why: This happens when the folds change, but the gap is far larger than the luck of the split.
      - text: The scores repeat, and the winner stays the same
        correct: rerun == "identical"
        why: This happens when each row is predicted from the same training rows as before.
    cases:
      - let:
          study: '"You cross-validate a line on each of Anscombe''s four sets, with 3 shuffled folds. Set I has the lowest RMSE."'
          rerun: '"unstable"'
        solution: With 11 points, set I comes first in only about half of all shuffles.
      - let:
          study: '"You compare a line and a parabola on 11 points, by leave-one-out cross-validation. Their RMSEs are 1.37 and 1.41."'
          rerun: '"identical"'
        solution: Each point is predicted from the other ten, in any order. The gap may still be the luck of the sample.
      - let:
          study: '"You compare a line and a parabola on 60 rows, with 5 shuffled folds. Their RMSEs are 8.24 and 3.07."'
          rerun: '"stable"'
        solution: New folds change each fit, and typically move a score by a few percent. That is nothing beside a gap of over 5.
      - let:
          study: '"You compare a line and a cubic on 15 rows, with 3 shuffled folds. Their RMSEs are 4.3 and 4.2."'
          rerun: '"unstable"'
        solution: Each model is fitted to only 10 rows, so another split can move a score by far more than 0.1.

  - id: the-fold-with-no-slope
    type: open
    tags: [cross-validation, leverage]
    lesson: lab-quartet
    cases:
      - prompt: |
          Anscombe's set IV has ten points at $x = 8$ and one at $x = 19$. Two libraries cross-validate a
          line on it with the same folds and report different RMSEs. How can that happen, and what should
          your report say?
        answer: |
          When the point at 19 is held out, every training $x$ is 8, so any slope fits equally well and
          the prediction at 19 depends on which one the library picks. The report should state the rule
          used, such as predicting the training mean, and say that the slope rests on a single point.
        points:
          - One fold's training rows have a constant x, so the slope is undetermined
          - The prediction for the far point then depends on the library
          - State the rule used, and that the fit depends on one point
      - prompt: |
          Ten load tests ran with 8 workers, and two with 19. You cross-validate a line of throughput on
          workers. Can a fold be left with no slope to estimate under leave-one-out? What about with 3
          shuffled folds?
        answer: |
          Under leave-one-out it cannot, since one run with 19 workers always stays in the training rows.
          With 3 folds it can: if both of those runs land in one fold, the training rows all have 8
          workers. Put the two runs in different folds or, better, collect runs at more settings.
        points:
          - Leave-one-out always keeps two different values of x in training
          - With 3 folds, the slope is undetermined when both far runs share a fold
