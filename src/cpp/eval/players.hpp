// The jobs that judge the players of stored rounds.
#pragma once

#include <mutex>
#include <optional>

#include "bots/review.hpp"
#include "eval/job.hpp"
#include "eval/rating.hpp"

namespace chanfast::eval {

/// It gives a row for each choice, of one player or of all.
std::unique_ptr<Job> make_reviewer(Numbering numbering, std::optional<std::string> player,
                                   const ReviewEffort& effort);

/// A rating that several threads add to.
struct SharedRating {
    std::mutex mutex;
    Rating rating;
};

/// It adds each finished round to `total`, counts the finding "unfinished", and gives no rows.
std::unique_ptr<Job> make_rater(Numbering numbering, std::shared_ptr<SharedRating> total);

}  // namespace chanfast::eval
