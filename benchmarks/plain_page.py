"""The yardstick: a lesson as one would first write it, with cross_val_score and plotly.express.

It shows what a lesson shows (splits, one model's boundary, the scores and the truth), unanimated.
"""

import numpy as np
import plotly.express as px
import streamlit as st
from sklearn import model_selection as sk
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from evalcore.data.populations import moons

SIZES = (10, 15, 20, 25, 30, 40, 50, 60, 80, 100)
SLIDERS = {  # lesson: its link name and stops
    "holdout": ("test", range(5, 96)),
    "stratified": ("test", range(5, 96)),
    "repeated-holdout": ("repeats", range(1, 101)),
    "kfold": ("k", range(2, 21)),
    "leave-one-out": ("n", SIZES),
    "bootstrap": ("n", SIZES),
}

lesson, seed = st.query_params["lesson"], int(st.query_params.get("seed", 0))
name, stops = SLIDERS[lesson]
value = st.sidebar.select_slider(name, stops, int(st.query_params[name]))
n = value if name == "n" else int(st.query_params.get("n", 60))
X, y = moons(n, n // 2, 0.3, seed)

if lesson == "bootstrap":
    draws = np.random.RandomState(seed).randint(0, n, (200, n))
    splits = [(drawn, np.setdiff1d(np.arange(n), drawn)) for drawn in draws if len(set(drawn)) < n]
elif lesson == "leave-one-out":
    splits = list(sk.LeaveOneOut().split(X))
elif lesson == "kfold":
    splits = list(sk.StratifiedKFold(value, shuffle=True, random_state=seed).split(X, y))
elif lesson == "repeated-holdout":
    splits = list(sk.ShuffleSplit(value, test_size=1 / 3, random_state=seed).split(X))
else:
    splitter = sk.StratifiedShuffleSplit if lesson == "stratified" else sk.ShuffleSplit
    splits = list(splitter(1, test_size=value / 100, random_state=seed).split(X, y))

model = make_pipeline(StandardScaler(), KNeighborsClassifier())
scores = sk.cross_val_score(model, X, y, cv=splits)
truth = model.fit(X, y).score(*moons(20_000, 10_000, 0.3, seed + 1))
across, up = np.linspace(-1.5, 2.5, 72), np.linspace(-1, 1.5, 44)
grid = np.column_stack([axis.ravel() for axis in np.meshgrid(across, up)])
boundary = px.imshow(model.predict(grid).reshape(44, 72), x=across, y=up, origin="lower")
boundary.add_traces(px.scatter(x=X[:, 0], y=X[:, 1], symbol=y).data)

left, right = st.columns(2)
left.plotly_chart(px.imshow([np.bincount(train, minlength=n) for train, _ in splits[:40]]))
right.plotly_chart(boundary)
right.plotly_chart(px.scatter(y=scores, title=f"{name} = {value}").add_hline(truth))
