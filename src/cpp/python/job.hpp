// The class of the jobs on a log, which more than one file makes.
#pragma once

#include "eval/job.hpp"
#include "python/boxed.hpp"

CHANFAST_BOXED(std::shared_ptr<chanfast::eval::Job>, "_Job");
