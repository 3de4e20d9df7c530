from quiz.site.settings import *  # noqa: F403
from quiz.site.settings import MIDDLEWARE

ROOT_URLCONF = "benchmarks.bare.urls"
MIDDLEWARE = ["benchmarks.bare.timing.stopwatch", *MIDDLEWARE]
