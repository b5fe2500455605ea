bank: regression
title: Regression

lessons:
  - id: least-squares
    title: The least-squares line
    needs: [causes/pearson, estimators/likelihood]
    let:
      x: arange(1, 6)
      y: 10 + 4 * x + integers(-3, 4, 5)
      fit: ols(x, y)
      sxy: sum((x - 3) * (y - mean(y)))
    text: |
      A regression predicts an outcome $y$ from a **predictor** $x$. Its line is $\hat y = a + bx$, with
      **intercept** $a$ and slope $b$. A **residual** is an observed $y$ minus its **fitted value**
      $\hat y$. Ordinary least squares (OLS) picks the line with the smallest residual sum of squares, RSS:

      $$
      b = \frac{\sum (x - \bar x)(y - \bar y)}{\sum (x - \bar x)^2}, \qquad a = \bar y - b \bar x
      $$

      Why squares? Suppose that $y$ is a true line plus independent **errors**, or noise. A normal error
      $u$ with SD $\sigma$ has a likelihood proportional to $e^{-u^2/(2\sigma^2)}$. With one $\sigma$ for
      all, the log-likelihood is a constant minus $\text{RSS}/(2\sigma^2)$, so the smallest RSS has the
      largest likelihood. The price is that one wild point can drag the line a long way.

      Other noise gives other rules. Where $\sigma$ is larger, a point counts for less. Heavier-tailed
      noise, with a likelihood proportional to $e^{-|u|/c}$ for a scale $c$, leads to absolute residuals
      in place of squares.

      ## Worked example

      Jobs of {{ x }} GB took {{ y }} seconds.

      1. The means are $\bar x = 3$ and $\bar y = {{ mean(y) }}$.
      2. The deviations of $x$ are {{ x - 3 }}, and their squares add up to 10.
      3. Multiplying each by its deviation of $y$, and adding, gives {{ sxy }}.
      4. So $b = {{ sxy }}/10 = {{ fit.slope:.1f }}$. In the scratchpad it is `cov(x, y) / var(x)`.
      5. Then $a = {{ mean(y) }} - {{ fit.slope:.1f }} \times 3 = {{ fit.intercept:.1f }}$.

      Jobs that are 1 GB apart differ by about {{ fit.slope:.1f }} seconds, on average.

      ## The usual mistake

      A line is easily asked for more than the data hold. Its slope is an association, which need not
      be a cause unless $x$ was assigned at random. And the data support the line only near the values
      of $x$ that they cover. A prediction for 50 GB is **extrapolation**: no measure of fit can tell
      you that the pattern continues.

      ## In Python

      ```python
      from scipy import stats

      x = [{{ x }}]
      y = [{{ y }}]
      fit = stats.linregress(x, y)
      print(fit.slope, fit.intercept)  # {{ fit.slope:.1f }} and {{ fit.intercept:.1f }}
      ```

  - id: coefficient-errors
    title: How sure is a coefficient?
    needs: [least-squares, intervals/small-samples]
    let:
      x: '[1, 2, 4, 5, 7, 8, 10, 11]'
      y: round(20 + 3 * x + shuffle([-5, -3, -2, -1, 1, 2, 3, 5]))
      fit: ols(x, y)
      rss: sum(fit.residuals^2)
    text: |
      The intercept and slopes are the model's **coefficients**, and another sample would give others.
      With $n$ rows and $p$ predictors, the noise SD is estimated by $s = \sqrt{\text{RSS}/(n - p - 1)}$.
      For one predictor,

      $$
      \text{SE}(b) = \frac{s}{\sqrt{\sum (x - \bar x)^2}}
      $$

      So less noise, more rows and a wider spread of $x$ all help. The formula assumes a straight line,
      with independent errors of equal variance. Test for a zero coefficient with $t = b/\text{SE}$. An
      interval is $b \pm t^* \times \text{SE}$, where $t^*$ is the t multiplier for $n - p - 1$ degrees
      of freedom. If the interval excludes zero, the coefficient is called **significant**. With few rows,
      the test and the interval also need the errors to be roughly normal.

      With several predictors, each coefficient compares cases that are alike on the others. If
      predictors move together (**multicollinearity**), such comparisons are scarce. Regress one
      predictor on the rest, and call the share of its variance explained $R^2$. Its **variance
      inflation factor** is $\text{VIF} = 1/(1 - R^2)$. With two predictors, $R^2$ is their squared
      correlation: $r = 0.9$ gives a VIF of 5.3, and SEs $\sqrt{5.3} = 2.3$ times as large.

      ## Worked example

      Eight builds changed {{ x }} modules, and took {{ y }} seconds. The line has a slope of
      {{ fit.slope:.3f }} and an RSS of {{ rss:.2f }}. Take the errors to be roughly normal.

      1. There are $8 - 2 = 6$ degrees of freedom, so $s = \sqrt{{{ rss:.2f }}/6} \approx {{ fit.resid_sd:.3f }}$.
      2. The squared deviations of $x$ add up to 92, so the SE is
         ${{ fit.resid_sd:.3f }}/\sqrt{92} \approx {{ fit.se[1]:.3f }}$.
      3. `t_quantile(0.975, 6)` is 2.447. Going that many SEs each way gives a 95% interval of about
         {{ fit.ci[1][0]:.2f }} to {{ fit.ci[1][1]:.2f }} seconds a module.

      ## The usual mistake

      A coefficient that is not significant is often taken to be unimportant. Look at its interval
      first. Two predictors that move together can both have wide intervals, though the pair matters a
      great deal. Their coefficients are unstable, but unbiased, and predictions remain sound while the
      two keep moving together.

      ## In Python

      ```python
      import statsmodels.api as sm

      x = [{{ x }}]
      y = [{{ y }}]
      fit = sm.OLS(y, sm.add_constant(x)).fit()  # the intercept comes first
      print(fit.bse[1])  # {{ fit.se[1]:.3f }}
      print(fit.conf_int()[1])  # {{ fit.ci[1][0]:.2f }} to {{ fit.ci[1][1]:.2f }}
      ```

  - id: residual-plots
    title: Reading the residuals
    needs: [least-squares]
    seed: 4
    let:
      x: linspace(1, 10, 90)
      z: normal(0, 1, 90)
      bent: ols(x, 5 * x + 0.6 * (x - 5.5)^2 + z)
      fanned: ols(x, 5 * x + 0.5 * x * z)
      sizes: arange(1, 6)
      times: 10 + 3 * sizes^2 + integers(-1, 2, 5)
      fit: ols(sizes, times)
    text: |
      Plot each residual, observed minus fitted, against its fitted value. Above zero, the model
      predicted too little. A sound model leaves a level band of even width around zero.

      {{ panels(scatter(bent.fitted, bent.residuals, title="Curve", x_label="fitted", y_label="residual") + rule(y=0), scatter(fanned.fitted, fanned.residuals, title="Funnel", x_label="fitted", y_label="residual") + rule(y=0)) }}

      - A **curve** means that the model has the wrong shape, and errs the same way over whole
        stretches. Add a term such as $x^2$, or transform a variable.
      - A **funnel** means that the noise is not constant. The slope is still unbiased, but the usual
        standard errors can be wrong. Use the **bootstrap** instead: resample the rows with replacement,
        refit, and take the SD of many such slopes.
      - A **lone, distant point** may be a faulty record or a real rare case. Find out which before
        you remove it.

      If the rows came in order of time, plot the residuals in that order too. Long **runs** on one side
      of zero mean that neighbouring errors are alike, and so not independent. The usual standard errors
      are then often far too small. Bootstrap whole blocks of consecutive rows, not single rows.

      ## Worked example

      Jobs of {{ sizes }} GB took {{ times }} seconds.

      1. The least-squares line predicts {{ round(fit.fitted, 1) }}.
      2. Observed minus fitted gives the residuals {{ round(fit.residuals, 1) }}.
      3. They are positive at both ends and negative in the middle, which suggests a curve.
      4. At 3 GB the residual is {{ fit.residuals[2]:.1f }}, so the line predicts too much there.

      ## The usual mistake

      Residuals that average zero are often offered as a sign of a good fit. Those above average zero
      too. With an intercept, least-squares residuals always do. They are also uncorrelated with every
      predictor in the model, and with the fitted values, however poor the model is.

      ## In Python

      ```python
      import statsmodels.api as sm

      x = [{{ sizes }}]
      y = [{{ times }}]
      fit = sm.OLS(y, sm.add_constant(x)).fit()

      # Plot these against fit.fittedvalues, and in order of time.
      print(fit.resid.round(1))  # {{ round(fit.residuals, 1) }}
      ```

  - id: r-squared
    title: R² and adjusted R²
    needs: [least-squares]
    let:
      x: arange(1, 6)
      y: 20 + 3 * x + shuffle([-4, -2, 0, 2, 4])
      fit: ols(x, y)
      rss: sum(fit.residuals^2)
      tss: sum((y - mean(y))^2)
    text: |
      Without predictors, you would predict $\bar y$ every time, and your squared errors would add up
      to the total sum of squares, $\text{TSS} = \sum (y - \bar y)^2$. $R^2$ is the share of that
      error which the model removes:

      $$
      R^2 = 1 - \frac{\text{RSS}}{\text{TSS}}
      $$

      The rows that a model was fitted to are its **training** data. There, a least-squares line's $R^2$
      is the squared correlation of $x$ and $y$.

      Training $R^2$ never falls when you add a predictor, even a column of random numbers: the fit
      could give it a weight of zero, and almost always finds some chance pattern to use instead.
      **Adjusted** $R^2$ charges for each of the $p$ predictors, not counting the intercept. The charge
      is what a random column gains, on average:

      $$
      \text{adjusted } R^2 = 1 - (1 - R^2) \frac{n - 1}{n - p - 1}
      $$

      ## Worked example

      Backups of {{ x }} TB took {{ y }} minutes.

      1. The mean time is {{ mean(y) }}, and the squared deviations from it give a TSS of {{ tss }}.
      2. The line predicts {{ round(fit.fitted, 1) }}, and its squared residuals give an RSS of
         {{ rss:.1f }}.
      3. So $R^2 = 1 - {{ rss:.1f }}/{{ tss }} = {{ fit.r2:.3f }}$.
      4. With 5 rows and 1 predictor, adjusted $R^2$ is
         $1 - ({{ rss:.1f }}/{{ tss }}) \times 4/3 = {{ fit.adj_r2:.3f }}$.

      ## The usual mistake

      $R^2$ is often read as a mark for the whole model. It only compares the model with the mean. A high
      value does not show that the shape is right, or that the errors are small enough for your purpose.
      A low one does not show that a slope is uncertain or unimportant.

      ## In Python

      ```python
      import statsmodels.api as sm

      x = [{{ x }}]
      y = [{{ y }}]
      fit = sm.OLS(y, sm.add_constant(x)).fit()
      print(fit.rsquared)  # {{ fit.r2:.3f }}
      print(fit.rsquared_adj)  # {{ fit.adj_r2:.3f }}
      ```

  - id: lab-regression
    title: 'Lab: judging a fit'
    needs: [r-squared, residual-plots]
    seed: 0
    knobs:
      features: {values: [8, 25, 50, 100], default: 100, label: Features}
      n: {values: [150, 250, 500, 1000], default: 250, label: Rows}
      noise: {values: [25, 50, 100, 200], default: 50, label: Noise SD}
      degree: {values: [1, 2], default: 1, label: Degree fitted to the parabola}
    let:
      weights: '[16, 51, 59, 71, 73, 94, 95, 100]'
      pool: reshape(normal(0, 1, n * 100), n, 100)
      X: pool[:, :features]
      y: pool[:, :8] @ weights + normal(0, noise, n)
      folds: arange(n) % 5
      fit: ols(X, y)
      fold_r2: cross_validate(X, y, folds).fold_r2
      held_out_r2: mean(fold_r2)
      population_r2: 1 - noise^2 / (sum(weights^2) + noise^2)
      x: linspace(-3, 3, 200)
      parabola: x^2 + normal(0, 1, 200)
      curve: polyfit(x, parabola, degree)
      leftover: corr(curve.residuals, x^2)
      few_x: arange(-5, 10)
      few_y: round(12 + few_x^2 + normal(0, 4, 15))
      few_fit: polyfit(few_x, few_y, degree)
      few_scores: cross_validate(few_x, few_y, arange(15) % 5, degree=degree).fold_r2
    text: |
      Training $R^2$ flatters a model, because the fit has used some of the noise. Two other figures say
      more. **Population** $R^2$ is what the true coefficients would score, and is what adjusted $R^2$
      estimates. **Held-out** $R^2$ is 1 − RSS/TSS on rows kept out of the fit, so it also pays for
      errors in the coefficients. It is negative when the model does worse than those rows' own mean.

      ## Worked example

      OLS is fitted to {{ n }} rows of {{ features }} predictors, or **features**, of which 8 matter. It
      estimates the noise SD as {{ fit.resid_sd:.1f }}.

      1. Split the rows into fifths. Fit on four of them, and score the one left out.
      2. Doing that for each fifth in turn is **5-fold cross-validation**. The scores are
         {{ round(fold_r2, 3) }}.
      3. Their mean is the held-out figure. It belongs to fits on four fifths of the rows, so it tends to
         be low for the full fit, above all when rows are scarce.

      {{ table(["Training", "Adjusted", "Population", "Held-out"], [fit.r2, fit.adj_r2, population_r2, held_out_r2], headers=["Kind", "R²"], decimals=3) }}

      Cut the features to 8, or add rows, and watch the gaps. Then try 150 rows with much noise.

      ## The usual mistake

      It is easy to trust a check that cannot fail. Below, a {{ "line" if degree == 1 else "quadratic" }}
      is fitted to 200 points of $y = x^2$ plus noise of SD 1.

      {{ scatter(x, curve.residuals, x_label="x", y_label="residual") + rule(y=0) }}

      The residual SD is {{ curve.resid_sd:.2f }}, and the residuals' correlation with $x^2$ is
      {{ leftover:.2f }}. Switch the degree. At degree 2 that correlation is zero for any data, so it
      proves nothing. The evidence is that the bend goes and the residual SD drops. A check counts only
      if the fit was free to fail it, as with a term left out of the model, or with new rows.

      ## In Python

      These lines score the same degree on 15 points of another parabola.

      ```python
      import numpy as np
      from sklearn.linear_model import LinearRegression
      from sklearn.model_selection import PredefinedSplit, cross_val_score
      from sklearn.preprocessing import PolynomialFeatures

      x = np.arange(-5, 10).reshape(-1, 1)
      X = PolynomialFeatures({{ degree }}, include_bias=False).fit_transform(x)
      y = [{{ few_y }}]
      model = LinearRegression()
      print(model.fit(X, y).score(X, y))  # {{ few_fit.r2:.3f }}

      folds = PredefinedSplit(np.arange(15) % 5)
      print(cross_val_score(model, X, y, cv=folds).mean())  # {{ mean(few_scores):.3f }}
      ```

questions:
  - id: slope-meaning
    type: choice
    tags: [regression]
    lesson: least-squares
    choices:
      - text: It reads the slope in a way that the study supports
        correct: slip == "none"
        why: A slope is the average difference in the outcome between cases one unit apart. It is also an effect when the predictor was assigned at random.
      - text: It takes an association in the data for a cause
        correct: slip == "cause"
        why: This is the slip when a reading says what changing the predictor does, though a confounder could explain the slope.
      - text: It takes a difference between cases for a level
        correct: slip == "level"
        why: This is the slip when the slope is given as the predicted outcome itself, with the intercept left out.
      - text: It takes the steepness for the closeness of the fit
        correct: slip == "fit"
        why: This is the slip when the size of the slope, which depends on the units, is used to say how well the line predicts.
    cases:
      - let: {slip: '"cause"'}
        prompt: |
          A line fitted to customer logs gives: monthly spend in pounds = 12 + 3 × saved searches. A
          colleague says: "If we get customers to save one more search, they will spend about £3 more."
          What do you make of that reading?
        solution: Customers chose how many searches to save. Keen ones may both save and spend more, with neither causing the other.
      - let: {slip: '"none"'}
        prompt: |
          A line fitted to listings gives: monthly rent in pounds = 400 + 15 × square metres. A colleague
          says: "Listed flats that are one square metre larger cost about £15 more, on average." What do you
          make of that reading?
        solution: It compares flats that are one unit apart, on average, and claims no cause.
      - let: {slip: '"level"'}
        prompt: |
          A line fitted to uploads of 0.5 to 9 GB gives: time in seconds = 20 + 8 × gigabytes. A colleague
          says: "An upload of one gigabyte takes about 8 seconds in all." What do you make of that reading?
        solution: The fitted time at one gigabyte is 20 + 8 = 28 seconds. The 8 is the difference that each further gigabyte goes with.
      - let: {slip: '"fit"'}
        prompt: |
          A line fitted to trips gives: fare in pounds = 3 + 0.002 × metres. A colleague says: "The slope
          is almost zero, so distance explains almost none of the variation in fares." What do you make of
          that reading?
        solution: In kilometres the same line has a slope of 2, and fits exactly as well. A slope does not say how closely the points follow it.
      - let: {slip: '"none"'}
        prompt: |
          Users were assigned at random to see 0 to 5 adverts. The means lie close to the line: minutes
          watched = 40 − 2 × adverts. A colleague says: "In this range, showing one more advert costs us
          about 2 minutes a user." What do you make of that reading?
        solution: The number of adverts was assigned at random, so nothing confounds it, and the slope estimates an effect.
      - let: {slip: '"cause"'}
        prompt: |
          A line fitted to past projects gives: weeks taken = 6 + 1.5 × engineers. A colleague says: "Taking
          one engineer off a project will finish it about a week and a half sooner." What do you make of
          that reading?
        solution: Larger projects get more engineers and also take longer. The slope compares different projects, and does not show what a change to one does.

  - id: fit-a-line
    type: parts
    tags: [regression]
    lesson: least-squares
    let:
      sizes: shuffle(arange(1, 13))
      x: sort(sizes[:6])
      x_new: sizes[6]
      y: round(uniform(15, 40) + uniform(2.5, 7) * x + normal(0, 4, 6))
      fit: ols(x, y)
      sxy: sum((x - mean(x)) * (y - mean(y)))
      sxx: sum((x - mean(x))^2)
      predicted: fit.intercept + fit.slope * x_new
      shown_slope: round(round(sxy, 4) / round(sxx, 4), 4)
      shown_intercept: round(round(mean(y), 4) - shown_slope * round(mean(x), 4), 3)
    require:
      - min(x) < x_new < max(x)
      - 1.5 < fit.slope < 9.5
      - sxx > 40
      - fit.intercept > 8
      - fit.r2 < 0.98
    data: [x, y, x_new]
    prompt: |
      Six import jobs were timed. Fit a least-squares line that predicts time, `y`, from size, `x`.

      {{ table(x, y, headers=["Size (GB)", "Time (s)"]) }}
    parts:
      - id: slope
        type: numeric
        prompt: What is the slope, in seconds a gigabyte?
        answer: fit.slope
        decimals: 2
        tolerance: 0.02
        mistakes:
          - answer: sxy / sum((y - mean(y))^2)
            name: x and y swapped
            why: That predicts size from time. Divide by the spread of the predictor, $x$.
          - answer: corr(x, y)
            name: correlation for slope
            why: That is the correlation, which has no units. The slope is `cov(x, y) / var(x)`.
      - id: intercept
        type: numeric
        prompt: What is the intercept?
        answer: fit.intercept
        decimals: 1
        unit: s
        follow: mean(y) - slope * mean(x)
        mistakes:
          - answer: mean(y)
            name: mean for intercept
            why: That is the line's height at $\bar x$. The intercept is its height at $x = 0$.
      - id: prediction
        type: numeric
        prompt: What time does the line predict for a job of {{ x_new }} GB?
        answer: predicted
        decimals: 1
        tolerance: 0.15
        unit: s
        follow: intercept + slope * x_new
        mistakes:
          - answer: fit.slope * x_new
            name: intercept left out
            why: That leaves out the intercept.
    hints:
      - The slope is how $x$ and $y$ vary together, divided by how $x$ varies alone.
      - The line passes through the point $(\bar x, \bar y)$.
    solution: |
      The means are $\bar x = {{ mean(x):.4f }}$ and $\bar y = {{ mean(y):.4f }}$. The products of the
      deviations add up to {{ sxy:.4f }}, and the squared deviations of $x$ to {{ sxx:.4f }}.

      - Slope: {{ sxy:.4f }} / {{ sxx:.4f }} = {{ shown_slope:.4f }}, or `cov(x, y) / var(x)`.
      - Intercept: {{ mean(y):.4f }} − {{ shown_slope:.4f }} × {{ mean(x):.4f }} = {{ shown_intercept:.3f }}.
      - Prediction: {{ shown_intercept:.3f }} + {{ shown_slope:.4f }} × {{ x_new }} = {{ shown_intercept + shown_slope * x_new:.2f }} s.

      Each extra gigabyte goes with about {{ fit.slope:.1f }} s more. The new job lies within the
      sizes observed, so the prediction is no extrapolation.

  - id: squares-and-likelihood
    type: choice
    tags: [regression, likelihood]
    lesson: least-squares
    shuffle: false
    choices:
      - text: The sum of squared residuals, with equal weights
        correct: is_normal and is_even
        why: This is OLS. It is maximum likelihood for normal errors that share one SD.
      - text: The sum of squared residuals, with unequal weights
        correct: is_normal and not is_even
        why: This is maximum likelihood for normal errors whose SDs differ. The noisier points count for less.
      - text: The sum of absolute residuals, with equal weights
        correct: not is_normal and is_even
        why: This is maximum likelihood for errors with likelihood proportional to $e^{-|u|/c}$, with one scale $c$ for all.
      - text: The sum of absolute residuals, with unequal weights
        correct: not is_normal and not is_even
        why: This is maximum likelihood for errors with likelihood proportional to $e^{-|u|/c}$, where the scale $c$ differs between points.
    cases:
      - let: {is_normal: true, is_even: true}
        prompt: |
          You model download time as a line in file size, plus independent normal errors with one SD. The
          file sizes themselves have a very long right tail. What does the maximum likelihood line minimise?
        solution: The log-likelihood is a constant minus $\text{RSS}/(2\sigma^2)$. The fit takes the predictor's values as given, so their shape does not matter.
      - let: {is_normal: true, is_even: false}
        prompt: |
          You model temperature as a line in power drawn, plus independent normal errors. Half of the
          readings come from a cheap sensor, whose errors have three times the SD. What does the maximum
          likelihood line minimise?
        solution: Each point takes $u^2/(2\sigma^2)$ from the log-likelihood, with its own $\sigma$. A cheap reading gets a ninth of the weight.
      - let: {is_normal: false, is_even: true}
        prompt: |
          You model delay as a line in distance, plus independent errors. Each error $u$ has a likelihood
          proportional to $e^{-|u|/4}$, which is symmetric about zero. What does the maximum likelihood
          line minimise?
        solution: Each point takes $|u|/4$ from the log-likelihood. Symmetry alone does not lead to squares.
      - let: {is_normal: false, is_even: false}
        prompt: |
          You model cost as a line in usage, plus independent errors. Each error $u$ has a likelihood
          proportional to $e^{-|u|/c}$, where $c$ is 2 for small accounts and 10 for large ones. What does
          the maximum likelihood line minimise?
        solution: Each point takes $|u|/c$ from the log-likelihood, so a large account's residual gets a fifth of the weight.

  - id: one-wild-point
    type: open
    tags: [regression, likelihood]
    lesson: least-squares
    cases:
      - prompt: |
          You regress response time on payload size. One of the largest of 200 requests hung for a minute,
          while the others took under a second. What does it do to the least-squares line, and how does
          that follow from the noise model behind least squares?
        answer: |
          It pulls the line up at the large end and makes it far too steep, because its squared residual
          outweighs all the others together. Least squares is maximum likelihood for normal noise, under
          which so large an error is all but impossible, so the fit gives up accuracy on the other 199
          requests to shrink it.
        points:
          - The line tilts towards the one request, so the slope is too steep
          - Squaring lets one large residual dominate the sum
          - Squared error matches normal noise, whose thin tails do not allow for such a value
      - prompt: |
          You regress delivery time on distance for 100 orders. One order, at exactly the mean distance,
          was logged as 530 minutes instead of 30. What does it do to the least-squares line, and how does
          that follow from the noise model behind least squares?
        answer: |
          It lifts the whole line by 500/100 = 5 minutes and leaves the slope alone, since a point at
          $\bar x$ adds nothing to $\sum (x - \bar x)(y - \bar y)$. Least squares is maximum likelihood for
          normal noise, under which so large an error is all but impossible, so the fit makes the other
          99 predictions too high in order to shrink that one squared residual.
        points:
          - The whole line moves up, by about 5 minutes
          - The slope does not change, because the point is at the mean of $x$
          - Squared error matches normal noise, whose thin tails do not allow for such a value

  - id: beyond-the-data
    type: choice
    tags: [regression, extrapolation]
    lesson: least-squares
    choices:
      - text: Well, as the line follows the data around that input
        correct: trouble == "none"
        why: This needs data close to the input, and a line that runs through the middle of them.
      - text: Poorly, as there are no data anywhere near that input
        correct: trouble == "far"
        why: This holds when the input is far from every observed one. A close fit elsewhere says nothing of the shape there.
      - text: Poorly, as the line misses the data around that input
        correct: trouble == "shape"
        why: This holds when there are data close to the input, but they lie to one side of the line.
    cases:
      - let: {trouble: '"far"'}
        prompt: |
          In thousands of load tests from 100 to 500 requests a second, latency follows a straight line
          very closely. How well do the data support the line's mean latency at 2,000 requests a second?
        solution: A queue may saturate at 600, and these data would look the same. Only a test near 2,000, or knowledge of the system, can tell.
      - let: {trouble: '"none"'}
        prompt: |
          Hundreds of backups, spread evenly from 10 to 90 GB, have times that lie in a straight band. None
          was of exactly 47 GB. How well do the data support the line's mean time at 47 GB?
        solution: There are backups close by on both sides, and the line fits them. The exact value need not have been observed.
      - let: {trouble: '"shape"'}
        prompt: |
          A building's daily energy use was logged at all temperatures from 0 to 35 °C. It is high at both
          ends and lowest near 18 °C, and a straight line is fitted. How well do the data support the
          line's mean use at 18 °C?
        solution: The input is well covered, but the line passes far above the bottom of the U. Being in range is not enough.
      - let: {trouble: '"far"'}
        prompt: |
          For clusters of 200 to 400 machines, monthly cost follows a straight line very closely. A
          colleague uses the line to price a cluster of 2 machines. How well do the data support the line's
          mean cost there?
        solution: Extrapolation runs downwards too. Small clusters may be priced quite differently, and the intercept is only where the line happens to meet zero machines.
      - let: {trouble: '"none"'}
        prompt: |
          For 50,000 deliveries of 1 to 20 km, single times scatter widely, but the mean at each distance
          lies on a straight line. How well do the data support the line's mean time at 8 km?
        solution: Wide scatter makes one delivery hard to predict. The mean at a well-covered distance is still known closely.
      - let: {trouble: '"shape"'}
        prompt: |
          Storage was measured daily for 36 months, and doubled every six months. A straight line is
          fitted, and has $r = 0.9$. How well do the data support the line's mean storage in the first month?
        solution: The first month was observed, but a line through such a curve runs far below it at the start, and even predicts negative storage.

  - id: slope-interval
    type: parts
    tags: [regression, standard-error]
    lesson: coefficient-errors
    let:
      n: pick([8, 10, 12])
      x: sort(integers(2, 21, n))
      y: round(uniform(30, 60) + uniform(1.5, 5) * x + normal(0, uniform(3, 8), n), 1)
      fit: ols(x, y)
      b: round(fit.slope, 3)
      rss: round(sum(fit.residuals^2), 2)
      sxx: sum((x - mean(x))^2)
      critical: t_quantile(0.975, n - 2)
      shown_s: round(sqrt(rss / (n - 2)), 4)
      shown_se: round(shown_s / sqrt(round(sxx, 2)), 4)
      margin: round(round(critical, 3) * shown_se, 3)
    require:
      - sd(x) > 3.5
      - 2 < fit.resid_sd < 9.5
      - 0.12 < fit.se[1] < 0.9
      - fit.ci[1][0] > 0.2
    data: [n, x, b, rss]
    prompt: |
      A least-squares line predicts build time, in seconds, from the number of modules changed, `x`.
      Over {{ n }} builds, its slope is {{ b:.3f }} and its residual sum of squares is {{ rss:.2f }}.
      Take the errors to be independent and roughly normal, with one variance.

      `x` = {{ x }}
    parts:
      - id: s
        type: numeric
        prompt: What is $s$, the estimated SD of the noise around the line?
        answer: fit.resid_sd
        decimals: 2
        mistakes:
          - answer: sqrt(rss / (n - 1))
            name: n − 1 for the residual df
            why: That divides by $n - 1$. The line has two fitted coefficients, which leaves $n - 2$.
          - answer: rss / (n - 2)
            name: variance for SD
            why: That is $s^2$. Take its square root.
      - id: se
        type: numeric
        prompt: What is the standard error of the slope?
        answer: fit.se[1]
        decimals: 3
        follow: s / sqrt(sxx)
        mistakes:
          - answer: fit.resid_sd
            name: SD for SE
            why: That is the scatter of single builds. Divide it by $\sqrt{\sum (x - \bar x)^2}$.
          - answer: fit.resid_sd / sqrt(n)
            name: SE of a mean for a slope's
            why: Dividing by $\sqrt{n}$ gives the SE of a mean. A slope's SE also depends on the spread of $x$.
      - id: interval
        type: numeric
        prompt: Give a 95% t interval for the slope.
        answer: fit.ci[1]
        follow: b + [-1, 1] * critical * se
        mistakes:
          - answer: b + [-1, 1] * 1.96 * fit.se[1]
            name: z for t
            why: That uses 1.96. With $s$ estimated from so few builds, use t on $n - 2$ degrees of freedom.
    hints:
      - Two coefficients were fitted, so $n - 2$ degrees of freedom remain, both for $s$ and for t.
      - The SE needs the spread of the predictor, `sum((x - mean(x))^2)`.
    solution: |
      - $s$ = √({{ rss:.2f }} / {{ n - 2 }}) = {{ shown_s:.4f }}.
      - `sum((x - mean(x))^2)` is {{ sxx:.2f }}, so SE = {{ shown_s:.4f }} / √{{ sxx:.2f }} = {{ shown_se:.4f }}.
      - `t_quantile(0.975, {{ n - 2 }})` is {{ critical:.3f }}, so the interval is {{ b:.3f }} ±
        {{ margin:.3f }}, or {{ b - margin:.3f }} to {{ b + margin:.3f }}.

      The data are compatible with anything from {{ fit.ci[1][0]:.1f }} to {{ fit.ci[1][1]:.1f }} extra
      seconds a module, on average. A slope of zero lies outside that range. With so few builds, the
      interval relies on the errors being roughly normal.

  - id: spread-the-inputs
    type: choice
    tags: [regression, standard-error]
    lesson: coefficient-errors
    let:
      runs: 4 * integers(2, 6) * more_runs
      reach: 5 * integers(1, 4) * wider
      centre: 10 * integers(7, 11) + shift
      noise: integers(2, 7) * noisier
      errors: noise / sqrt(2 * runs * reach^2)
    prompt: |
      Step time is known to be linear in batch size. Each plan splits its independent runs equally
      between a low size and a high size. How does the standard error of the slope under plan B compare with
      that under plan A?

      {{ table(["A", "B"], centre - reach, centre + reach, runs, noise, headers=["Plan", "Low size", "High size", "Runs at each", "Noise SD"]) }}
    shuffle: false
    choices:
      - text: It is a quarter as large
        correct: ratio == 0.25
        why: This takes two halvings, such as four times the runs together with twice the gap between the sizes.
      - text: It is half as large
        correct: ratio == 0.5
        why: Twice the gap between the sizes halves the SE. So do four times the runs, or half the noise.
      - text: It is just as large
        correct: ratio == 1
        why: This holds when the changes cancel, or when the sizes only move along together.
      - text: It is twice as large
        correct: ratio == 2
        why: Half the gap between the sizes doubles the SE. So do a quarter of the runs, or twice the noise.
      - text: It is four times as large
        correct: ratio == 4
        why: This takes two doublings, as when the gap between the sizes is cut to a quarter.
    hints:
      - The SE is the noise SD over $\sqrt{\sum (x - \bar x)^2}$. How far is each run from its plan's mean size?
    solution: |
      Every run is {{ reach[0] }} from the mean size in plan A, and {{ reach[1] }} from it in plan B.

      - A: ${{ noise[0] }}/\sqrt{{{ 2 * runs[0] }} \times {{ reach[0] }}^2} = {{ errors[0]:.4f }}$
      - B: ${{ noise[1] }}/\sqrt{{{ 2 * runs[1] }} \times {{ reach[1] }}^2} = {{ errors[1]:.4f }}$

      So B's is {{ ratio }} times A's. A plan with only two sizes cannot reveal a bend, so it relies on
      knowing that there is none.
    cases:
      - let: {ratio: 0.5, more_runs: '[1, 1]', wider: '[1, 2]', shift: '[0, 0]', noisier: '[1, 1]'}
      - let: {ratio: 1, more_runs: '[1, 1]', wider: '[1, 1]', shift: '[0, 100]', noisier: '[1, 1]'}
      - let: {ratio: 4, more_runs: '[1, 1]', wider: '[4, 1]', shift: '[0, 0]', noisier: '[1, 1]'}
      - let: {ratio: 0.25, more_runs: '[1, 4]', wider: '[1, 2]', shift: '[0, 0]', noisier: '[1, 1]'}
      - let: {ratio: 2, more_runs: '[4, 1]', wider: '[1, 1]', shift: '[0, 0]', noisier: '[1, 1]'}
      - let: {ratio: 1, more_runs: '[1, 4]', wider: '[2, 1]', shift: '[0, 0]', noisier: '[1, 1]'}
      - let: {ratio: 0.5, more_runs: '[1, 4]', wider: '[1, 1]', shift: '[0, 0]', noisier: '[1, 1]'}
      - let: {ratio: 2, more_runs: '[1, 1]', wider: '[1, 1]', shift: '[0, 40]', noisier: '[1, 2]'}

  - id: repeated-rows
    type: open
    tags: [regression, standard-error]
    lesson: coefficient-errors
    cases:
      - prompt: |
          A faulty join makes four copies of each of 500 rows before you fit a line. What happens to the
          slope and to its reported standard error? Should you believe that standard error?
        answer: |
          The slope is unchanged, since the same line still has the smallest squared error. The reported
          SE roughly halves, because $\sum (x - \bar x)^2$ is four times as large while $s$ barely moves.
          That precision is false: the formula assumes independent errors, and copies add no information.
        points:
          - The slope stays the same
          - The reported SE falls to about half
          - The smaller SE is wrong, because the rows are not independent
      - prompt: |
          You have timed 500 independent runs at various batch sizes. You now make three fresh, independent
          runs at each of those same sizes, and fit a line to all 2,000. What happens to the slope and to
          its reported standard error? Should you believe that standard error?
        answer: |
          The slope moves a little, by chance, as the new runs bring their own noise. The reported SE
          roughly halves, because $\sum (x - \bar x)^2$ is four times as large while $s$ barely moves. That
          precision is real: repeating a value of $x$ is harmless when each error is independent.
        points:
          - The slope changes only a little, by chance
          - The reported SE falls to about half
          - The smaller SE is right, because each new row has an independent error

  - id: twin-predictors
    type: choice
    tags: [regression, multicollinearity]
    lesson: coefficient-errors
    choices:
      - text: It moves with another predictor, so the credit cannot be divided
        correct: reason == "twin"
        why: This shows as a high VIF. Many pairs of coefficients then fit about equally well, so each has a large SE.
      - text: It barely varies in these rows, so the line has little to lean on
        correct: reason == "narrow"
        why: A small $\sum (x - \bar x)^2$ gives a large SE, even with many rows and little noise.
      - text: The rows are too few for the noise, so the estimate is rough
        correct: reason == "noise"
        why: A large $s$ with few rows gives a large SE, even for a well-spread predictor with a VIF near 1.
      - text: The coefficient is close to zero, and has been measured precisely
        correct: reason == "small"
        why: This shows as a narrow interval around zero, which rules out any coefficient large enough to matter.
    cases:
      - let: {reason: '"twin"'}
        prompt: |
          Over 5,000 requests of all lengths, word count alone predicts cost very well. Once character count
          is added to the model, the coefficient of word count has a very wide interval and is not
          significant. What best explains that?
        solution: Words and characters rise together. The test asks what word count adds once character count is known, and the data hold few such comparisons.
      - let: {reason: '"narrow"'}
        prompt: |
          A model of 2,000 power readings has small residuals. Room temperature, which a thermostat holds
          within 0.05 °C of 21 °C, has a VIF of 1.1. Its coefficient, in watts a degree, has a very wide
          interval and is not significant. What best explains that?
        solution: The data never show what a degree's difference does. Vary the temperature on purpose to find out.
      - let: {reason: '"noise"'}
        prompt: |
          In a model of eight training runs' times, batch size covers its full range and has a VIF of 1.0.
          Runs with identical settings often differ in time by 40%. The coefficient of batch size has a very
          wide interval and is not significant. What best explains that?
        solution: The predictor is well spread and has no twin, but eight runs cannot see through so much noise. More runs are the cure.
      - let: {reason: '"small"'}
        prompt: |
          Over 50,000 requests, header size runs from 1 to 30 KB and has a VIF of 1.2. Anything under 1 ms a
          kilobyte is too little to matter. Its coefficient has a 95% interval of −0.02 to 0.03 ms a
          kilobyte, and is not significant. What best explains that?
        solution: Here the interval is narrow, so the result is informative. Any coefficient that fits the data is far too small to matter.

  - id: variance-inflation
    type: parts
    tags: [regression, multicollinearity]
    lesson: coefficient-errors
    let:
      n: pick([40, 60, 80])
      reads: round(uniform(100, 900, n))
      writes: round(150 + 0.4 * reads + normal(0, uniform(25, 75), n))
      r: corr(reads, writes)
      inflation: variance_inflation(columns(reads, writes)).vif[0]
      shown_vif: round(1 / (1 - round(r, 5)^2), 2)
    require:
      - min(writes) > 0
      - 2.2 < inflation < 16
    data: [reads, writes]
    prompt: |
      A model predicts CPU load from just two predictors, `reads` and `writes`, measured on {{ n }}
      servers.

      {{ scatter(reads, writes, x_label="reads a second", y_label="writes a second") }}
    parts:
      - id: vif
        type: numeric
        prompt: What is the variance inflation factor of `reads`?
        answer: inflation
        decimals: 1
        mistakes:
          - answer: 1 / (1 - r)
            name: r for R² in the VIF
            why: That uses the correlation itself. Square it first.
          - answer: 1 - r^2
            name: VIF not inverted
            why: That is the share of its variance that `writes` leaves unexplained. The VIF is 1 over that.
      - id: factor
        type: numeric
        prompt: By what factor does that multiply the SE of its coefficient, against uncorrelated predictors?
        answer: sqrt(inflation)
        decimals: 2
        tolerance: 0.025
        follow: sqrt(vif)
        mistakes:
          - answer: inflation
            name: variance for SE
            why: The VIF multiplies the variance. The SE grows by its square root.
    hints:
      - With two predictors, the $R^2$ of one on the other comes from `corr(reads, writes)`.
      - The VIF applies to a variance, and an SE is the root of a variance.
    solution: |
      `corr(reads, writes)` is {{ r:.5f }}, so the VIF is 1 / (1 − {{ r:.5f }}²) = {{ shown_vif:.2f }}. The
      SE grows by √{{ shown_vif:.2f }} = {{ sqrt(shown_vif):.2f }}.

      You need about {{ inflation:.1f }} times as many servers to pin this coefficient down as well
      as you could with uncorrelated predictors.

  - id: when-twins-part
    type: open
    tags: [multicollinearity, extrapolation]
    lesson: coefficient-errors
    cases:
      - prompt: |
          A load model uses reads and writes, which have always risen together. Their coefficients swing
          wildly between refits, yet its predictions have been good. A new cache will cut reads and leave
          writes alone. Why did the predictions hold up, and will they still?
        answer: |
          The data fix the combined effect of reads and writes, so an error in one coefficient was
          cancelled by an opposite error in the other. Few reads with many writes is a mix that the model
          has never seen, and there the errors no longer cancel. The prediction is an extrapolation, even
          if each value is within its own past range.
        points:
          - The combined effect is well estimated, though the separate coefficients are not
          - Their errors cancel only while the predictors move together
          - The new mix is an extrapolation, so the predictions may be far off
      - prompt: |
          A cost model uses a document's pages and words, which have VIFs of 40. Their coefficients swing
          wildly between refits, yet its predictions have been good. Next month's documents will be of the
          same kinds and sizes. Why did the predictions hold up, and will they still?
        answer: |
          The data fix the combined effect of pages and words, so an error in one coefficient is cancelled
          by an opposite error in the other. The two will go on moving together, so the errors will go on
          cancelling, and the predictions should stay good. Only the separate coefficients are not to be
          trusted.
        points:
          - The combined effect is well estimated, though the separate coefficients are not
          - The predictors will still move together, so the predictions should stay good

  - id: name-the-fault
    type: choice
    tags: [regression, residuals]
    lesson: residual-plots
    let:
      z: 5.3 * (beta(3, 3, 120) - 0.5)
      fault: pick(["curve", "funnel", "outlier", "runs", "none"])
      u: linspace(0, 1, 120) + uniform(-0.004, 0.004, 120)
      side: pick([-1, 1])
      bend: side * 28 * (u - 0.5)^2 if fault == "curve" else 0
      spike: side * 11 * (arange(120) == integers(15, 105)) if fault == "outlier" else 0
      spread: 0.15 + 2.6 * u if fault == "funnel" else 1
      y: uniform(2, 6) * (uniform(12, 25) + 30 * u + bend + spike + spread * z)
      fit: ols(u, y)
      quartiles: quantile(fit.residuals, [0.25, 0.75])
      fences: quartiles + [-3, 3] * (quartiles[1] - quartiles[0])
      # Handing out the times by the rank of a slow wave makes runs, and leaves the first plot alone.
      wave: sin(arange(120) / uniform(6, 9) + uniform(0, 6)) + normal(0, 0.25, 120)
      order: argsort(z)[rank(wave) - 1] if fault == "runs" else shuffle(arange(120))
    require:
      - max(sd(reshape(z, 8, 15))) < 1.6 * min(sd(reshape(z, 8, 15)))
      - max(abs(mean(reshape(z, 8, 15)))) < 0.45
      # The mouth of a funnel must not hold a point that could pass for an outlier.
      - fault != "funnel" or (fences[0] < min(fit.residuals) and max(fit.residuals) < fences[1])
    prompt: |
      A straight line was fitted to 120 response times. Its residuals are plotted against the fitted
      values, and in the order in which the requests came. What do they show?

      {{ panels(scatter(fit.fitted, fit.residuals, x_label="fitted (ms)", y_label="residual (ms)") + rule(y=0), scatter(arange(1, 121), fit.residuals[order], x_label="order in time", y_label="residual (ms)") + rule(y=0)) }}
    choices:
      - text: The relationship is curved
        correct: fault == "curve"
        why: A curve puts the residuals on one side of zero at both ends, and on the other in the middle.
      - text: The noise grows with the prediction
        correct: fault == "funnel"
        why: Growing noise makes a funnel, centred on zero but narrow at the left and wide at the right.
      - text: One point is far from the rest
        correct: fault == "outlier"
        why: An outlier stands alone, several times as far from zero as any other point.
      - text: Errors close in time are alike
        correct: fault == "runs"
        why: Dependent errors make long runs on one side of zero, when the residuals are put in order of time.
      - text: There is no clear fault
        correct: fault == "none"
        why: A sound fit leaves a level band of roughly even width, with no point far outside it and no runs in time.
    hints:
      - Move from left to right. Follow the centre of the band, then its width, then look for strays and for runs in time.
    solution: |
      {{ "The centre of the band bends, so a straight line is the wrong shape. Try a squared term." if fault == "curve" else "The band stays centred on zero but widens. The line is sound, but its usual standard errors may not be." if fault == "funnel" else "The band is level and even, but for one point far outside it. Look up that record before you trust the fit." if fault == "outlier" else "The band is level and even against the fitted values, but in time order it swings slowly from side to side. The errors are not independent, as the usual standard errors assume." if fault == "runs" else "The band is level and about equally wide throughout. Small clumps and gaps are what chance looks like." }}

  - id: living-with-a-funnel
    type: choice
    tags: [residuals, standard-error]
    lesson: residual-plots
    choices:
      - text: Change the model's shape before you trust its slope
        correct: fault == "curve"
        why: This is needed when the centre of the band bends. No standard error can mend a wrong shape.
      - text: Keep the line, and get its SE by resampling single rows
        correct: fault == "funnel"
        why: This suits independent errors of unequal size. The slope is unbiased, but the usual SE assumes equal noise.
      - text: Keep the line, and get its SE by resampling blocks of time
        correct: fault == "runs"
        why: This is needed when neighbouring errors are alike. The usual SE and a bootstrap of single rows both assume independence.
      - text: Keep the line, and keep the usual formula for its SE
        correct: fault == "none"
        why: This is enough when the band is level and even, with no runs in time.
    cases:
      - let: {fault: '"funnel"'}
        prompt: |
          The residuals of a delivery-time model stay centred on zero, but fan out as the prediction grows.
          In time order they show no pattern. You want an interval for the slope. What is the simplest
          sound course?
        solution: The errors average zero everywhere, so the line stands. The usual formula uses one $s$ for every point, which a bootstrap of rows does not assume.
      - let: {fault: '"none"'}
        prompt: |
          A model of 400 build times leaves a level band of even width, with no pattern in time order. Its
          predictor is far from normal, with more small values than large ones. You want an interval for the
          slope. What is the simplest sound course?
        solution: The assumptions concern the errors, and they look sound. The predictor need not be normal.
      - let: {fault: '"runs"'}
        prompt: |
          A model of hourly latency leaves a level band of even width against its fitted values. In time
          order, the residuals stay above zero for many hours, then below for many more. You want an interval
          for the slope. What is the simplest sound course?
        solution: Neighbouring hours share their errors, so they hold less information than independent rows. Blocks keep those neighbours together.
      - let: {fault: '"curve"'}
        prompt: |
          The residuals of a throughput model are negative at low and high fitted values, and positive in
          the middle. In time order they show no pattern. You want to say how throughput changes with load.
          What is the simplest sound course?
        solution: The relationship bends, so no single slope describes it. Add a squared term or transform a variable, then check again.
      - let: {fault: '"funnel"'}
        prompt: |
          A model of 600 shops' ratings leaves residuals that are centred on zero throughout. They are wide
          at low fitted values and narrow at high ones. The shops are unrelated, and were all rated on one
          day. You want an interval for the slope. What is the simplest sound course?
        solution: A funnel can point either way. The noise is unequal but independent, so resample the shops.
      - let: {fault: '"none"'}
        prompt: |
          A model of 900 repair times leaves residuals that are large, but form a level band of even width.
          In time order, their signs change as often as a coin's. You want an interval for the slope. What
          is the simplest sound course?
        solution: Much noise is not a fault in the assumptions. The usual SE already allows for it, through $s$.

  - id: which-way-it-errs
    type: choice
    tags: [regression, residuals]
    lesson: residual-plots
    let:
      side: pick([-1, 1])
      place: pick(["middle", "edge"])
      x: linspace(10, 90, 96) + uniform(-0.4, 0.4, 96)
      curved: pick([true, true, false])
      bend: side * uniform(0.025, 0.04) * (x - 50)^2 if curved else 0
      y: 60 + 3 * x + bend + normal(0, 4, 96)
      fit: ols(x, y)
      users: pick([45, 50, 55]) if place == "middle" else pick([12, 88])
      too_low: (side > 0) == (place == "edge")
      nearby: fit.residuals[abs(x - users) < 5]
    require:
      - curved or abs(mean(nearby)) < 1
    prompt: |
      A line predicts memory use from the number of users. What should you expect of its prediction
      for {{ users }} users?

      {{ scatter(x, fit.residuals, x_label="users", y_label="residual (MB)") + rule(y=0) }}
    shuffle: false
    choices:
      - text: It will tend to be too low
        correct: curved and too_low
        why: A residual is observed minus fitted, so points above zero mean that the line predicts too little.
      - text: It will tend to be too high
        correct: curved and not too_low
        why: A residual is observed minus fitted, so points below zero mean that the line predicts too much.
      - text: It will tend to be on target
        correct: not curved
        why: This needs the residuals to centre on zero near this number of users, and not just over all the data.
    hints:
      - A residual is the observed value minus the fitted one. What sign do they have near {{ users }}?
    solution: |
      Near {{ users }} users the residuals average {{ mean(nearby):.1f }} MB.
      {{ "The band is level and centred on zero, so the line has no steady error there." if not curved else "Real memory use is " + ("more" if too_low else "less") + " than the line says. The relationship is curved, so more data cannot remove this error, but a squared term could." }}

  - id: share-explained
    type: numeric
    tags: [regression, r-squared]
    lesson: r-squared
    let:
      x: sort(shuffle(arange(1, 13))[:6])
      y: round(uniform(30, 60) + uniform(2, 5) * x + normal(0, uniform(5, 12), 6))
      fit: ols(x, y)
      fitted: round(fit.fitted, 2)
      rss: sum((y - fitted)^2)
      tss: sum((y - mean(y))^2)
    require:
      - 0.25 < fit.r2 < 0.93
      - abs(fit.r2 - 0.5) > 0.02
      - tss > 400
    data: [y, fitted]
    prompt: |
      A least-squares line was fitted to six backup times, `y`, in minutes. What is its $R^2$, as a
      proportion?

      {{ table(y=y, fitted=fitted) }}
    answer: fit.r2
    decimals: 3
    tolerance: 0.002
    mistakes:
      - answer: rss / tss
        name: unexplained share for R²
        why: That is the share of the error that remains. $R^2$ is 1 minus that.
    hints:
      - Compare the line's squared errors with those of always predicting the mean of `y`.
    solution: |
      RSS is `sum((y - fitted)^2)` = {{ rss:.1f }}, and TSS is `sum((y - mean(y))^2)` = {{ tss:.1f }}.
      So $R^2$ = 1 − {{ rss:.1f }} / {{ tss:.1f }} = {{ 1 - round(rss, 1) / round(tss, 1):.3f }}.

      On these six backups, the line removes {{ fit.r2:.0% }} of the squared error that predicting
      the mean would leave.

  - id: random-columns
    type: choice
    tags: [r-squared, overfitting]
    lesson: r-squared
    prompt: |
      A regression on 100 rows has a training $R^2$ of 0.60. {{ change }} What should you expect when you
      refit it?
    shuffle: false
    choices:
      - text: Training $R^2$ rises, and adjusted $R^2$ rises too
        correct: added and useful
        why: This happens when new columns fit more than random ones do.
      - text: Training $R^2$ rises, and adjusted $R^2$ stays about level
        correct: added and not useful
        why: This happens when new columns fit only noise. The adjustment takes back just that gain, on average.
      - text: Training $R^2$ falls, and adjusted $R^2$ stays about level
        correct: not added and not useful
        why: This happens when the columns removed were fitting only noise. Their gain and their charge go together.
      - text: Training $R^2$ falls, and adjusted $R^2$ falls too
        correct: not added and useful
        why: This happens when the columns removed were fitting more than random ones do.
    cases:
      - let:
          change: '"You add 30 columns of random numbers."'
          added: true
          useful: false
        solution: Random columns do not get weights of zero. By chance they fit some 30% of the error that was left, and adjusted $R^2$ charges for that.
      - let:
          change: '"You remove its strongest predictor, which is unrelated to the other three."'
          added: false
          useful: true
        solution: The other predictors cannot stand in for it, so RSS grows by far more than the charge for one column.
      - let:
          change: '"You add one column, which has a correlation of 0.7 with the present residuals."'
          added: true
          useful: true
        solution: The column removes at least 49% of the error that was left, where a random one removes about 1%.
      - let:
          change: '"You find that a bug filled 30 of its 35 columns with random numbers, and you remove those."'
          added: false
          useful: false
        solution: The random columns were fitting some noise, so training $R^2$ falls without them. Adjusted $R^2$ had already discounted that.

  - id: worth-the-predictors
    type: parts
    tags: [regression, r-squared]
    lesson: r-squared
    let:
      n: pick([30, 40, 50, 60])
      p_small: integers(2, 5)
      p_large: p_small + integers(5, 11)
      r2_small: round(uniform(0.4, 0.75), 2)
      r2_large: round(r2_small + (1 - r2_small) * (p_large - p_small) / (n - p_small - 1) * uniform(0.2, 1.8), 2)
      adj_small: adjusted_r2(r2_small, n, p_small).adj_r2
      adj_large: adjusted_r2(r2_large, n, p_large).adj_r2
    require:
      - r2_large > r2_small
      - abs(adj_large - adj_small) > 0.008
    data: [n, p_small, p_large, r2_small, r2_large]
    prompt: |
      Two regressions were fitted to the same {{ n }} rows. Each has an intercept besides the
      predictors counted here, and the large one includes the small one's predictors.

      {{ table(["Small", "Large"], [p_small, p_large], [r2_small, r2_large], headers=["Model", "Predictors", "Training R²"], decimals=2) }}
    parts:
      - id: small
        type: numeric
        prompt: What is the small model's adjusted $R^2$, as a proportion?
        answer: adj_small
        decimals: 3
        mistakes:
          - answer: 1 - (1 - r2_small) * (n - 1) / (n - p_small)
            name: intercept not counted
            why: That divides by $n - p$. The intercept takes one more, which leaves $n - p - 1$.
      - id: large
        type: numeric
        prompt: And the large model's?
        answer: adj_large
        decimals: 3
        mistakes:
          - answer: 1 - (1 - r2_large) * (n - 1) / (n - p_large)
            name: intercept not counted
            why: That divides by $n - p$. The intercept takes one more, which leaves $n - p - 1$.
      - id: verdict
        type: choice
        prompt: Which model does adjusted $R^2$ favour?
        shuffle: false
        choices:
          - text: The small one
            correct: adj_small > adj_large
            follow: small > large
            why: It is favoured when the extra predictors gain less than random columns do, on average.
          - text: The large one
            correct: adj_large > adj_small
            follow: large > small
            why: It is favoured when the extra predictors gain more than random columns do, on average.
    hints:
      - Scale up the unexplained share, $1 - R^2$, by the ratio of $n - 1$ to the residual degrees of freedom.
    solution: |
      - Small: 1 − {{ 1 - r2_small:.2f }} × {{ n - 1 }} / {{ n - p_small - 1 }} = {{ adj_small:.3f }}.
      - Large: 1 − {{ 1 - r2_large:.2f }} × {{ n - 1 }} / {{ n - p_large - 1 }} = {{ adj_large:.3f }}.

      The {{ p_large - p_small }} extra predictors raise training $R^2$ by
      {{ r2_large - r2_small:.2f }}, which is {{ "more" if adj_large > adj_small else "less" }} than as
      many random columns would, on average. Adjusted $R^2$ favours the
      {{ "large" if adj_large > adj_small else "small" }} model. It is no significance test, and no
      measure of error on new rows.

  - id: high-r-squared
    type: open
    tags: [r-squared, residuals]
    lesson: r-squared
    cases:
      - prompt: |
          A straight line through three years of disk usage has $R^2 = 0.95$. A colleague concludes that
          growth is linear. Does that follow? Say why, and what you would look at.
        answer: |
          No. $R^2$ says only that the line does much better than predicting the mean, and a line through
          a steadily rising curve does that too. Plot the residuals against time or the fitted values. If
          they lie on one side of zero at both ends and on the other in the middle, the growth is curved.
        points:
          - $R^2$ compares the line with the mean, not with other shapes
          - A curved trend can give a line a high $R^2$
          - Plot the residuals and look for a bend
      - prompt: |
          A million users were given random amounts of page delay. A line that predicts spending from delay
          has $R^2 = 0.002$. A colleague concludes that delay does not matter to revenue. Does that follow?
          Say why, and what you would look at.
        answer: |
          No. The low $R^2$ says that users' spending varies mostly for other reasons, so delay is little
          help in predicting one person. The average effect can still be measured precisely, and be worth
          a great deal over all users. Look at the slope and its interval, in money.
        points:
          - A low $R^2$ means that most variation between users has other sources
          - The slope can still be precise and important
          - Look at the slope and its interval
      - prompt: |
          Delivery times have an SD of 60 minutes, and a model of them has $R^2 = 0.96$ over thousands of
          orders. A colleague concludes that its typical error is about 12 minutes, too large to promise
          times to within 5. Does that follow? Say why, and what you would look at.
        answer: |
          Yes. The model leaves 4% of the variance, so its residuals have an SD of about
          $60 \times \sqrt{0.04} = 12$ minutes. A high $R^2$ is relative to the spread of the outcome, and
          does not show that the errors are small enough. Look at the residuals in minutes, and count how
          many are within 5.
        points:
          - The figure follows, as the residual SD is about $60 \times \sqrt{1 - 0.96} = 12$
          - Whether errors are small enough is judged in minutes, not by $R^2$

  - id: held-out-r-squared
    type: numeric
    tags: [r-squared, overfitting]
    lesson: lab-regression
    let:
      y: integers(40, 100, 6)
      predicted: round(y + normal(0, pick([9, 24]), 6))
      rss: sum((y - predicted)^2)
      tss: sum((y - mean(y))^2)
      score: 1 - rss / tss
    require:
      - tss > 800
      - min(predicted) > 10
      - -1.5 < score < 0.92
      - abs(score) > 0.08
      - abs(score - 0.5) > 0.03
      - corr(y, predicted)^2 - score > 0.04
    data: [y, predicted]
    prompt: |
      A model predicted six days' ticket counts, `y`, that were kept out of its fit. What is its
      held-out $R^2$, as a proportion? Take TSS around the mean of these six values.

      {{ table(y=y, predicted=predicted) }}
    answer: score
    decimals: 2
    mistakes:
      - answer: corr(y, predicted)^2
        name: squared correlation for held-out R²
        why: That is the squared correlation, which forgives predictions that are shifted or wrongly scaled. On new rows, use 1 − RSS/TSS.
      - answer: rss / tss
        name: unexplained share for R²
        why: That is RSS/TSS. $R^2$ is 1 minus that, even if the result is negative.
    hints:
      - Compare the model's squared errors with those of predicting `mean(y)`. On new rows, either may be the larger.
    solution: |
      RSS is `sum((y - predicted)^2)` = {{ rss:,d }}, and TSS is `sum((y - mean(y))^2)` =
      {{ tss:,.1f }}. So $R^2$ = 1 − {{ rss:,d }} / {{ tss:,.1f }} = {{ score:.2f }}.

      {{ "The score is positive: on these days the model beats a constant prediction at their mean." if score > 0 else "The score is negative: on these days the model does worse than a constant prediction at their mean." }}
      Six rows give only a rough estimate.

  - id: which-r-squared
    type: choice
    tags: [r-squared, overfitting]
    lesson: lab-regression
    shuffle: false
    choices:
      - text: The training $R^2$
        correct: figure == "training"
        why: It describes the fitted coefficients on the rows that chose them, with the noise that they fitted included.
      - text: The adjusted $R^2$
        correct: figure == "adjusted"
        why: It estimates the population $R^2$, which is what the true coefficients score. It does not pay for errors in the fitted ones.
      - text: The held-out $R^2$
        correct: figure == "held-out"
        why: It estimates how fitted coefficients, with their errors, score on new rows.
    cases:
      - let: {figure: '"held-out"'}
        prompt: |
          A regression has 100 features and 250 rows. You will ship it as it stands, and want to know how
          well it will predict next week's rows from the same source. Which figure best answers that?
        solution: On new rows you pay for the errors in 100 estimated coefficients. Only the held-out figure includes that cost.
      - let: {figure: '"adjusted"'}
        prompt: |
          A pilot regression has 60 features and 200 rows. Before paying for millions more rows, you want to
          know how well the same model could predict once it had them. Which figure best answers that?
        solution: With millions of rows, the coefficients are nearly the true ones. The pilot's held-out figure is too gloomy for that, and its training figure too hopeful.
      - let: {figure: '"training"'}
        prompt: |
          To save space, you replace 300 stored readings with a regression on 40 features, fitted to them.
          No other rows will ever be predicted. You want to know how much of those readings' variation it
          keeps. Which figure best answers that?
        solution: The question is about these very rows, so fitted noise counts as variation kept.
      - let: {figure: '"held-out"'}
        prompt: |
          Two regressions were fitted to the same 150 rows, one with 10 features and one with 90. No more
          rows can be had, and you want the one that will make smaller errors for new customers. Which figure
          best answers that?
        solution: The large model may have the better true coefficients and still predict worse, because it has to estimate 90 of them from 150 rows.
      - let: {figure: '"adjusted"'}
        prompt: |
          You survey 120 random users and regress satisfaction on 30 traits. You want the share of variance
          that the best linear formula in those traits explains among all your users. Which figure best
          answers that?
        solution: That share is the population $R^2$. It belongs to the true coefficients, not to those fitted from 120 users.

  - id: check-that-cannot-fail
    type: choice
    tags: [regression, residuals]
    lesson: lab-regression
    shuffle: false
    choices:
      - text: It counts for the model, which passed a check that it could have failed
        correct: verdict == "for"
        why: This holds when the check uses a term or rows that the fit never saw, and finds no pattern.
      - text: It counts against the model, which has left a real pattern unexplained
        correct: verdict == "against"
        why: This holds when the residuals show a pattern well beyond what chance gives.
      - text: It counts neither way, since least squares forces that result on the fit
        correct: verdict == "forced"
        why: On the training rows, residuals always average zero and are uncorrelated with each predictor in the model and with the fitted values.
    cases:
      - let: {verdict: '"forced"'}
        prompt: |
          You fit $y$ to $x$ and $x^2$, with an intercept, by least squares on 500 rows. The residuals'
          correlation with $x^2$ is 0.00. How does that bear on the model?
        solution: The term is in the model, so a cubic or a sine wave gives the same zero. Judge the shape by the residual plot.
      - let: {verdict: '"for"'}
        prompt: |
          You fit $y$ to $x$ alone, with an intercept, by least squares on 500 rows with $x$ from −3 to 3. The
          residuals' correlation with $x^2$ is 0.01. How does that bear on the model?
        solution: The model does not include $x^2$, so a U-shaped bend was free to show itself, and did not. Other faults remain possible.
      - let: {verdict: '"against"'}
        prompt: |
          You fit latency to load, with an intercept, by least squares on 500 rows. The residuals'
          correlation with payload size, which is also known in advance, is 0.6. How does that bear on the
          model?
        solution: Payload size predicts a good part of what the model gets wrong, so it is worth adding.
      - let: {verdict: '"forced"'}
        prompt: |
          You fit sales to five features, with an intercept, by least squares on 2,000 rows. On those rows,
          the mean residual is 0.00. How does that bear on the model?
        solution: The intercept makes the training residuals average zero, however poor the model is.
      - let: {verdict: '"for"'}
        prompt: |
          You fit delivery time to distance, with an intercept, by least squares on January's orders. On
          February's orders, the mean residual is 0.1 minutes, with a standard error of 0.2. How does that
          bear on the model?
        solution: Nothing forces residuals to average zero on new rows. A drift since January was free to show itself, and did not.
      - let: {verdict: '"against"'}
        prompt: |
          You fit demand to price, with an intercept, by least squares on last year's rows, where the mean
          residual is 0.00. On this year's rows it is 14 units, with a standard error of 1. How does this
          year's figure bear on the model?
        solution: Last year's zero was forced, but this year's figure was not. The model now predicts too little, by far more than chance allows.
