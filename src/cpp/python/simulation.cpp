// The native half of simulate.
#include "bots/simulation.hpp"

#include "python/bindings.hpp"
#include "python/bots.hpp"
#include "python/columns.hpp"
#include "python/table.hpp"
#include "python/training.hpp"
#include "training/observation.hpp"

namespace chanfast::python {
namespace {

/// A function of observations and masks as a Policy. It is called while `released` holds the GIL
/// released, and the caller keeps it alive.
Policy to_policy(py::handle function, std::optional<WithoutGil>& released) {
    return [function, &released](std::span<const Question> questions) {
        using training::Mask;
        using training::Observation;
        std::vector<std::int64_t> answers;
        released.value().with_gil([&] {
            const std::size_t rows = questions.size();
            const Output<std::uint8_t, Observation> observations(rows, sizeof(Observation));
            const Output<bool, Mask> masks(rows, sizeof(Mask));
            const training::Observer observe = training::observer();
            for (std::size_t row = 0; const auto [state, legal] : questions) {
                observe(*state, state->to_act(), observations.data[row]);
                training::write_mask(legal, masks.data[row++]);
            }
            const auto codes = to_codes(function(observations.array, masks.array), rows);
            answers.assign(codes.data(), codes.data() + rows);
        });
        return answers;
    };
}

/// Reads a chanfast.simulation.plan.Plan, which keeps its policies alive.
Plan to_plan(py::handle plan, std::optional<WithoutGil>& released) {
    const py::object against = plan.attr("against");
    std::vector<Player> bots;
    for (const py::handle bot : plan.attr("bots")) {
        if (const Bot* native = unbox<Bot>(bot)) {
            bots.emplace_back(*native);
        } else {
            bots.emplace_back(to_policy(bot.attr("function"), released));
        }
    }
    return {to_rules(plan.attr("rules")),
            against.is_none() ? std::nullopt : std::optional(to_rules(against)),
            bots,
            to_seed(plan.attr("seed")),
            to_flag(plan.attr("rotate"), "rotate"),
            to_flag(plan.attr("thong"), "thong")};
}

py::dict from_histogram(const Histogram& histogram) {
    py::dict out;
    for (const auto& [value, times] : histogram) out[py::int_(value)] = times;
    return out;
}

py::tuple from_tally(const Tally& tally) {
    py::dict figures;
    const auto add = [&](const char* name, std::size_t first, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            figures[py::make_tuple(name, i)] = from_histogram(tally.figures[first + i]);
        }
    };
    add("draws", figure::kDraws, 1);
    add("payout", figure::kPayout, 1);
    add("wins", figure::kWins, kMaxSeats);
    add("payments", figure::kPayments, kMaxSeats);
    add("bot_wins", figure::kBotWins, kMaxSeats);
    add("bot_payments", figure::kBotPayments, kMaxSeats);
    add("pot_paid", figure::kPotPaid, kMaxSeats);
    add("pot_taken", figure::kPotTaken, kMaxSeats);
    add("cuoc", figure::kCuoc, figure::kCount - figure::kCuoc);
    return py::make_tuple(figures, from_histogram(tally.scores), tally.steps);
}

py::list play_plan(py::handle object, std::uint64_t start, std::size_t count, unsigned threads,
                   py::handle report, py::handle write) {
    std::optional<WithoutGil> released;
    const Plan plan = to_plan(object, released);
    std::string records;
    WithoutGil& gil = released.emplace();
    const Tallies tallies = simulate(
        plan, start, count, threads,
        [&](std::uint64_t done) {
            gil.check_signals();
            if (!report.is_none()) gil.with_gil([&] { report(done); });
        },
        write.is_none() ? nullptr : &records);
    released.reset();
    if (!write.is_none()) write(py::bytes(records));
    py::list out;
    for (const Tally& tally : tallies) out.append(from_tally(tally));
    return out;
}

}  // namespace

void bind_simulation(py::module_& module) {
    module.def("flag_code", &to_flag);
    module.def("simulation_check", [](py::handle plan) {
        std::optional<WithoutGil> never;
        check(to_plan(plan, never));
    });
    module.def("simulation_play", &play_plan);
}

}  // namespace chanfast::python
