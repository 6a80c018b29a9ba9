// Match.
#include "python/match.hpp"

#include <functional>

#include "python/bindings.hpp"

namespace chanfast::python {
namespace {

using namespace py::literals;

py::handle transfer_class;

PyTable table_of(const py::object& self) {
    if (unbox<Match>(self) == nullptr) wrong_type("self", "a Match", self);
    return {Locked<Match>(self)->table(), self};
}

PyTable next_round(const py::object& self, py::handle deck, py::handle rules) {
    if (unbox<Match>(self) == nullptr) wrong_type("self", "a Match", self);
    const Locked<Match> match(self);
    match->next_round(to_deck(deck), rules.is_none() ? nullptr : &to_rules(rules));
    return {match->table(), self};
}

py::tuple totals_of(const Match& match) { return from_items(match.totals()); }

template <class Points>
py::dict by_player(const Match& match, Points points) {
    const Ledger now = match.ledger();
    py::dict out;
    for (const Account& each : now.accounts())
        out[py::str(each.player)] = std::invoke(points, each);
    return out;
}

py::object from_party(const std::optional<std::string>& player) {
    return player ? py::object(py::str(*player)) : py::none();
}

}  // namespace

Players to_players(py::handle object, std::string_view name) {
    constexpr std::size_t kLongest = 100;
    Players players;
    for (const py::object& each : to_items(object, name, kLongest))
        players.emplace_back(to_text(each, "a player"));
    return players;
}

py::tuple from_transfers(const std::vector<Transfer>& transfers) {
    py::tuple out(transfers.size());
    for (std::size_t i = 0; const auto& [round, number, payer, payee, points, reason] : transfers) {
        out[i++] = transfer_class(round, number, from_party(payer), from_party(payee), points,
                                  key_of(reason));
    }
    return out;
}

void bind_match(py::module_& module) {
    transfer_class = from_types("Transfer");
    BoxedClass<Match>(module, "chanfast.Match",
                      "Match(rules=None, *, seed=None, deck=None, players=None)\n--\n\n"
                      "Round after round, with the dealer, thông, the players and their ledger.\n\n"
                      "The first round is dealt at once, from `deck` if there is one. `players` "
                      "are names, by seat, whose number takes the place of `rules.seats`.")
        .init(
            [](py::handle rules, py::handle seed, py::handle deck, py::handle players) {
                return Match(to_rules(rules), to_optional_seed(seed), to_deck(deck),
                             players.is_none() ? std::nullopt
                                               : std::optional(to_players(players, "players")));
            },
            "rules"_a = py::none(), py::kw_only(), "seed"_a = py::none(), "deck"_a = py::none(),
            "players"_a = py::none())
        .property("rules", [](const Match& self) { return self.table()->rules(); })
        .property("table", &table_of, "The current round, to play on.")
        .property(
            "round", [](const Match& self) { return self.round(); },
            "The number of the current round, from 0.")
        .property(
            "players", [](const Match& self) { return from_items(self.players()); },
            "Who has each seat in this round.")
        .property(
            "next_players", [](const Match& self) { return from_items(self.next_players()); },
            "Who will have each seat in the next round.")
        .property(
            "transfers",
            [](const Match& self) { return from_transfers(self.ledger().transfers()); },
            "Every movement of points in this round so far.")
        .property(
            "balances", [](const Match& self) { return by_player(self, &Account::balance); },
            "Each player's points, leavers too. With the pot, they sum to 0.")
        .property("totals", &totals_of, "The balances of this round's players, by seat.")
        .property(
            "pot", [](const Match& self) { return self.ledger().pot(); },
            "The points in the gà pot.")
        .def(
            "join",
            [](Match& self, py::handle player) {
                self.change_players({}, to_text(player, "player"));
            },
            "player"_a, "Seats a player after the last seat, from the next round on.")
        .def(
            "leave",
            [](Match& self, py::handle player) {
                self.change_players(to_text(player, "player"), {});
            },
            "player"_a, "Lets a player go, from the next round on.")
        .def(
            "replace",
            [](Match& self, py::handle leaver, py::handle newcomer) {
                self.change_players(to_text(leaver, "leaver"), to_text(newcomer, "newcomer"));
            },
            "leaver"_a, "newcomer"_a, "A `leave` and a `join` in one step.")
        .def(
            "buy_in",
            [](const Match& self, py::handle leaver) {
                return leaver.is_none() ? self.buy_in() : self.buy_in(to_text(leaver, "replacing"));
            },
            "replacing"_a = py::none(),
            "What a newcomer would pay into the pot, besides the ante, if the next round were "
            "dealt now.")
        .def(
            "close", [](Match& self) { self.close(); },
            "Ends the match and refunds the pot. A round that is not over is void.")
        .property("closed", [](const Match& self) { return self.is_closed(); })
        .def(
            "next_round", &next_round, "deck"_a = py::none(), py::kw_only(), "rules"_a = py::none(),
            "Deals the next round, once this one is over, and returns it. New rules hold from then "
            "on.")
        .property("_points_due", [](const Match& self) { return by_player(self, &Account::due); })
        .def(
            "record", [](const Match& self) { return saved(self); },
            "The match as it stands, ready for JSON. For the server alone.")
        .def_static(
            "from_record", [](py::handle record) { return Match::from_record(to_json(record)); },
            "record"_a, "Resumes a match from its record.")
        .def("__reduce__",
             [](const Match& self) { return reduced(class_of<Match>(), saved(self)); })
        .def("__repr__", [](const Match& self) {
            return py::str("<Match in round {}, totals {}>").format(self.round(), totals_of(self));
        });
}

}  // namespace chanfast::python
