// Bot and advise.
#include "python/bots.hpp"

#include "base/entropy.hpp"
#include "base/keys.hpp"
#include "bots/advice.hpp"
#include "python/bindings.hpp"
#include "python/gil.hpp"
#include "python/json.hpp"
#include "python/table.hpp"

namespace chanfast::python {
namespace {

using namespace py::literals;

/// A search needs no watch for Ctrl-C: kMaxRollouts keeps it short.
template <class Work>
auto without_gil(const Work& work) {
    const WithoutGil released;
    return work();
}

Bot make_bot(py::handle kind, py::handle seed, py::handle rollouts) {
    return {bot_kind_with_key(to_text(kind, "kind")),
            seed.is_none() ? secret_seed() : to_seed(seed), to_integer(rollouts, "rollouts")};
}

py::object move_of(const Bot& bot, py::handle table, py::handle seat) {
    const std::int64_t mover = to_integer(seat, "seat");
    if (bot.kind() != BotKind::Search) {
        const LockedTable round(table);
        return from_move(bot.move(*round, mover), round->rules());
    }
    // Other threads may run meanwhile, and even play on.
    const Table copy = *LockedTable(table);
    return from_move(without_gil([&] { return bot.move(copy, mover); }), copy.rules());
}

py::handle advice_class;

py::list from_advice(const std::vector<Advice>& ranked, const Rules& rules) {
    py::list out;
    for (const Advice& each : ranked) {
        const py::object distance =
            each.distance == kNoDistance ? py::object(py::none()) : py::int_(each.distance);
        out.append(advice_class(from_move(each.move, rules), distance, PyCardSet{each.improving},
                                each.live, each.value, each.low, each.high, each.win_chance));
    }
    return out;
}

py::list advice_at_table(py::handle table, py::handle seat, py::handle seed, py::handle rollouts) {
    const std::int64_t mover = to_integer(seat, "seat");
    const std::uint64_t number = to_seed(seed);
    const std::int64_t budget = to_integer(rollouts, "rollouts");
    const Table copy = *LockedTable(table);
    return from_advice(without_gil([&] { return advise(copy, mover, number, budget); }),
                       copy.rules());
}

py::list advice_from_events(py::handle events, py::handle rules, py::handle seed,
                            py::handle rollouts) {
    const json::Value seen =
        is_text(events) ? json::parse(to_text(events, "events")) : to_json(events);
    const Rules& in_force = to_rules(rules);
    const std::uint64_t number = to_seed(seed);
    const std::int64_t budget = to_integer(rollouts, "rollouts");
    return from_advice(without_gil([&] { return advise(seen, in_force, number, budget); }),
                       in_force);
}

py::tuple fields_of(const Bot& bot) {
    return py::make_tuple(key_of(bot.kind()), bot.seed(), bot.rollouts());
}

}  // namespace

void bind_bots(py::module_& module) {
    advice_class = from_types("Advice");
    const std::string doc =
        "Bot(kind, seed=None, *, rollouts=" + std::to_string(kDefaultRollouts) +
        ")\n--\n\n"
        "A player that sees only what its seat may: " +
        list_keys(kBotKinds) +
        ".\n\n"
        "It keeps no state, so one bot can serve many seats, tables and threads.";
    BoxedClass<Bot>(module, "chanfast.Bot", doc.c_str())
        .set("KINDS", from_items(std::vector(kBotKinds.begin(), kBotKinds.end())))
        .init(&make_bot, "kind"_a, "seed"_a = py::none(), py::kw_only(),
              "rollouts"_a = kDefaultRollouts)
        .comparable(&fields_of)
        .property("kind", [](const Bot& self) { return key_of(self.kind()); })
        .property(
            "seed", [](const Bot& self) { return self.seed(); },
            "The seed that was given, or else the one that was drawn.")
        .property(
            "rollouts", [](const Bot& self) { return self.rollouts(); },
            "How many rollouts 'search' may try for one decision.")
        .def("move", &move_of, "table"_a, "seat"_a,
             "The move that it would make for a pending seat. The table is left as it is.")
        .def("__reduce__",
             [](const Bot& self) {
                 const py::object partial = py::module_::import("functools").attr("partial");
                 return py::make_tuple(partial(class_of<Bot>(), "rollouts"_a = self.rollouts()),
                                       py::make_tuple(key_of(self.kind()), self.seed()));
             })
        .def("__repr__", [](const Bot& self) {
            return py::str("Bot({!r}, seed={}, rollouts={})").format(*fields_of(self));
        });

    module.def("advice_at_table", &advice_at_table, "table"_a, "seat"_a, py::kw_only(),
               "seed"_a = 0, "rollouts"_a = kAdviceRollouts);
    module.def("advice_from_events", &advice_from_events, "events"_a, "rules"_a = py::none(),
               py::kw_only(), "seed"_a = 0, "rollouts"_a = kAdviceRollouts);
}

}  // namespace chanfast::python
