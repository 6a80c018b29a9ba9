// The private parts of `review` and `rate`.
#include "eval/players.hpp"

#include <pybind11/stl.h>

#include "python/bindings.hpp"
#include "python/columns.hpp"
#include "python/gil.hpp"
#include "python/job.hpp"
#include "python/table.hpp"

CHANFAST_BOXED(std::shared_ptr<chanfast::eval::SharedRating>, "_Rating");

namespace chanfast::python {
namespace {

using eval::Rating;
using RatingHandle = std::shared_ptr<eval::SharedRating>;
using CardNumbers = std::vector<std::int64_t>;

ReviewEffort effort_of(py::handle seed, py::handle rollouts, py::handle threads) {
    return {to_seed(seed), checked_rollouts(to_integer(rollouts, "rollouts")), to_threads(threads)};
}

py::list review_seat(py::handle table, py::handle seat, py::handle since, py::handle seed,
                     py::handle rollouts) {
    ReviewEffort effort = effort_of(seed, rollouts, py::int_(1));
    const std::int64_t reviewed = to_integer(seat, "seat");
    const std::int64_t first = to_integer(since, "since");
    const Table copy = *LockedTable(table);
    BySeat<bool> seats{};
    seats[copy.checked_seat(reviewed)] = true;
    const std::vector<Review> reviews = interruptible([&](const Watch& watch) {
        effort.threads.watch = &watch;
        return review(copy, seats, effort, first);
    });
    py::list rows;
    for (const auto& [step, best, value, loss, low, high] : reviews) {
        rows.append(py::make_tuple(step.number, from_move(step.move, copy.rules()),
                                   from_move(best, copy.rules()), value, loss, low, high));
    }
    return rows;
}

py::list rated_players(const RatingHandle& self) {
    py::list rows;
    for (const auto& [player, rounds, points, luck, skill, low, high, evidence] :
         self->rating.players()) {
        rows.append(py::make_tuple(player, rounds, points, luck, skill, low, high, evidence.z,
                                   evidence.chance, evidence.exhibits));
    }
    return rows;
}

py::list rated_pairs(const RatingHandle& self) {
    py::list rows;
    for (const auto& [giver, taker, rounds, gift, evidence] : self->rating.pairs()) {
        rows.append(py::make_tuple(giver, taker, rounds, gift, evidence.z, evidence.chance,
                                   evidence.exhibits));
    }
    return rows;
}

}  // namespace

void bind_players(py::module_& module) {
    module.attr("_REVIEW_ROLLOUTS") = ReviewEffort{}.rollouts;
    module.def("_review_seat", review_seat);
    module.def(
        "_reviewer",
        [](const CardNumbers& numbers, std::int64_t padding, std::optional<std::string> player,
           py::handle seed, py::handle rollouts, py::handle threads) -> std::shared_ptr<eval::Job> {
            return eval::make_reviewer(eval::Numbering(numbers, padding), std::move(player),
                                       effort_of(seed, rollouts, threads));
        });
    BoxedClass<RatingHandle>(module, "chanfast._core._Rating",
                             "Sums that jobs add to. Nothing else may use it while they run.")
        .init([](Rating::Players players, Rating::Pairs pairs) {
            auto made = std::make_shared<eval::SharedRating>();
            made->rating = {std::move(players), std::move(pairs)};
            return made;
        })
        .def("__reduce__",
             [](const RatingHandle& self) {
                 return py::make_tuple(
                     class_of<RatingHandle>(),
                     py::make_tuple(self->rating.player_sums, self->rating.pair_sums));
             })
        .def("job",
             [](const RatingHandle& self, const CardNumbers& numbers,
                std::int64_t padding) -> std::shared_ptr<eval::Job> {
                 return eval::make_rater(eval::Numbering(numbers, padding), self);
             })
        .def("plus",
             [](const RatingHandle& self, const RatingHandle& other, std::int64_t before) {
                 auto sum = std::make_shared<eval::SharedRating>();
                 sum->rating = self->rating;
                 sum->rating.add(other->rating, before);
                 return sum;
             })
        .def("players", rated_players)
        .def("pairs", rated_pairs);
}

}  // namespace chanfast::python
