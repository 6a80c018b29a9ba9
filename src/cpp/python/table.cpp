// Table. The calls that step a round are raw CPython methods.
#include "python/table.hpp"

#include "hand/deck.hpp"
#include "python/bindings.hpp"
#include "python/json.hpp"
#include "table/grounds.hpp"

namespace chanfast::python {
namespace {

using namespace py::literals;

py::handle result_class;
Signature legal_moves_signature;
Signature play_signature;

PyTable own(Table table) { return {std::make_shared<Table>(std::move(table))}; }

std::optional<std::int64_t> to_optional(py::handle object, std::string_view name) {
    if (or_none(object).is_none()) return std::nullopt;
    return to_integer(object, name);
}

py::object from_seat(int seat) { return seat == kNoSeat ? py::object(py::none()) : py::int_(seat); }

PyTable make_table(py::handle rules, py::handle seed, py::handle deck, py::handle dealer,
                   py::handle thong) {
    const std::optional<std::uint64_t> number = to_optional_seed(seed);
    const std::optional<Deck> given = to_deck(deck);
    if (number && given) throw Error(Errc::Contradiction, "give a seed or a deck, not both");
    const Deck cards = given ? *given : number ? seeded_deck(*number) : secret_deck();
    return own(
        Table(to_rules(rules), cards, to_integer(dealer, "dealer"), to_optional(thong, "thong")));
}

/// What a `write_` method writes. It reads a copy, because making Python objects can start the
/// garbage collector, and so let other code play on the table.
template <class Write, class... Arguments>
py::object written_by(const Table& table, Write write, const Arguments&... arguments) {
    ObjectWriter out;
    (Table(table).*write)(out, arguments...);
    return out.take();
}

py::object record_of(const PyTable& self, bool with_result = false) {
    return written_by(*self.table, &Table::write_record, with_result);
}

PyTable replayed(py::handle record) {
    PyTable made = own(Table::from_record(to_json(record)));
    if (const py::tuple keys = from_items(made.table->discrepancies());
        !keys.empty() && made.table->is_over()) {
        const std::string warning = py::str("the record's result differs from its replay in {}")
                                        .format(py::str(", ").attr("join")(keys));
        if (PyErr_WarnEx(PyExc_UserWarning, warning.c_str(), 1) != 0) throw py::error_already_set();
    }
    return made;
}

py::object from_result(const Table& table, const Result& result) {
    const auto call_or_none = [&](const Call& call) {
        return call == Call{} ? py::object(py::none()) : from_call(call, table.rules());
    };
    py::list faults;
    for (const auto [seat, fault] : table.state().faults) {
        faults.append(py::make_tuple(int{seat}, enums().faults[fault]));
    }
    py::object score = py::none();
    if (result.score) score = box(PyScore{*result.score, box(table.rules())});
    const int seats = table.rules().seats;
    const bool claimed = result.seat != kNoSeat;
    const Occasion occasion = claimed ? table.winning_occasion() : Occasion{};
    // A frozen dataclass's own constructor is slow, since it goes round its guard for each field.
    py::object made = result_class.attr("__new__")(result_class);
    const py::dict fields = made.attr("__dict__");
    fields["outcome"] = enums().outcomes[result.outcome];
    fields["seat"] = from_seat(result.seat);
    fields["cuoc"] = call_or_none(result.held);
    fields["call"] = call_or_none(table.state().call);
    fields["score"] = score;
    fields["payments"] = from_seats(result.payments, seats);
    fields["faults"] = py::tuple(faults);
    fields["hand"] = claimed ? box(table.state().seats[result.seat].hand) : py::none();
    fields["card"] = occasion.card != Card::None ? enums().cards[occasion.card] : py::none();
    fields["source"] = claimed ? enums().sources[occasion.source] : py::none();
    fields["pot_paid"] = from_seats(pot_paid(table.state(), table.rules()), seats);
    fields["takes_pot"] = result.takes_pot;
    fields["pot_taken"] = table.pot_taken(result);
    if (const Grounds grounds = grounds_of_result(table, result); !grounds.empty())
        fields["grounds"] = py::tuple(written(write_grounds, grounds));
    return made;
}

py::list steps_of(const PyTable& self) {
    json::TextWriter record;
    self.table->write_record(record);
    py::list steps;
    Table::from_record(json::parse(record.text()), nullptr,
                       [&](const Table& before, int seat, std::string_view move) {
                           steps.append(py::make_tuple(seat, move, own(before)));
                       });
    return steps;
}

PyObject* raw_result(PyObject* self, void* /*closure*/) {
    const LockedTable table(self);
    if (!table->is_over()) Py_RETURN_NONE;
    return guarded([&] { return from_result(*table, settle(table->state(), table->rules())); });
}

PyObject* raw_to_act(PyObject* self, void* /*closure*/) {
    return guarded([&] { return from_seat(LockedTable(self)->state().to_act()); });
}

PyObject* raw_pending(PyObject* self, void* /*closure*/) {
    return guarded([&] {
        const SeatList seats = LockedTable(self)->state().pending();
        py::tuple out(seats.size());
        std::size_t index = 0;
        for (const int seat : seats) out[index++] = seat;
        return out;
    });
}

PyObject* raw_legal_moves(PyObject* self, PyObject* const* args, Py_ssize_t count, PyObject* keys) {
    return guarded([&] {
        const auto [seat] = legal_moves_signature.match<1>(args, count, keys);
        const std::int64_t mover = to_integer(seat, "seat");
        const LockedTable table(self);
        const ActionSet legal = table->legal_actions(mover);
        py::list moves(size_of(legal));
        Py_ssize_t index = 0;
        for (const Action action : ActionsIn{legal}) {
            PyList_SET_ITEM(moves.ptr(), index++,
                            from_move(table->move_for(action), table->rules()).release().ptr());
        }
        return moves;
    });
}

PyObject* raw_play(PyObject* self, PyObject* const* args, Py_ssize_t count, PyObject* keys) {
    return guarded([&] {
        const auto [seat, move, prompt] = play_signature.match<3>(args, count, keys);
        const std::int64_t mover = to_integer(seat, "seat");
        const std::optional<std::int64_t> quoted = to_optional(prompt, "prompt");
        if (is_text(move)) {
            LockedTable(self)->play_text(mover, to_text(move, "the move"), quoted);
            return py::none();
        }
        const PyMove* made = unbox<PyMove>(move);
        if (made == nullptr) wrong_type("move", "a Move or text", move);
        if (made->move.action == Action::MakeCall) {
            LockedTable(self)->play_text(mover, made->spoken, quoted);
        } else {
            LockedTable(self)->play(mover, made->move, quoted);
        }
        return py::none();
    });
}

void bind_stepping(BoxedClass<PyTable>& table) {
    static PyGetSetDef result{"result", raw_result, nullptr,
                              "How the round ended, or None while it goes on.", nullptr};
    static PyGetSetDef to_act{"to_act", raw_to_act, nullptr,
                              "The first pending seat, or None. For the server alone.", nullptr};
    static PyGetSetDef pending{"pending", raw_pending, nullptr,
                               "Every seat that owes a move, in claim order. For the server alone.",
                               nullptr};
    static PyMethodDef legal_moves{
        "legal_moves", raw(raw_legal_moves), METH_FASTCALL | METH_KEYWORDS,
        "legal_moves($self, /, seat)\n--\n\n"
        "What a seat may play now. Of the many calls that a winner may make, it lists one: "
        "the call of every cước that the hand has, or an empty one if calls are blind."};
    static PyMethodDef play{"play", raw(raw_play), METH_FASTCALL | METH_KEYWORDS,
                            "play($self, /, seat, move, prompt=None)\n--\n\n"
                            "Makes a move, or raises and leaves the table as it was.\n\n"
                            "With a prompt, the move is refused unless that is still the seat's."};
    legal_moves_signature = {"legal_moves", {"seat"}, 1, 1};
    play_signature = {"play", {"seat", "move", "prompt"}, 3, 2};
    table.property_raw(result).property_raw(to_act).property_raw(pending);
    table.def_raw(legal_moves).def_raw(play);
}

void bind_seats(BoxedClass<PyTable>& table) {
    table
        .def(
            "default_move",
            [](const PyTable& self, py::handle seat) {
                return from_move(self.table->default_move(to_integer(seat, "seat")),
                                 self.table->rules());
            },
            "seat"_a, "The move for a pending seat whose time ran out. For the server alone.")
        .def(
            "report",
            [](const PyTable& self, py::handle seat, py::handle fault) {
                self.table->report(to_integer(seat, "seat"),
                                   fault_with_key(to_text(fault, "fault")));
            },
            "seat"_a, "fault"_a, "Records 'trai_vi' or 'sai_cua', which only a referee can see.")
        .def(
            "hand",
            [](const PyTable& self, py::handle seat) {
                const int index = self.table->checked_seat(to_integer(seat, "seat"));
                return self.table->state().seats[index].hand;
            },
            "seat"_a, "A seat's cards. The card that it wins on never joins them.")
        .def(
            "prompt",
            [](const PyTable& self, py::handle seat) {
                return self.table->prompt(to_integer(seat, "seat"));
            },
            "seat"_a, "The number that a seat's next move should quote.")
        .def(
            "view",
            [](const PyTable& self, py::handle seat, py::handle served) {
                const OptionalSeat viewer = to_optional(seat, "seat");
                if (served.is_none()) return written_by(*self.table, &Table::write_view, viewer);
                return written_by(*self.table, &Table::write_paced_view, viewer,
                                  to_integer(served, "served"));
            },
            "seat"_a, "served"_a = py::none(),
            "All that a seat may know, ready for JSON. None is a spectator.\n\n"
            "With `served`, it is what the seat may be shown when only that many holds are over.")
        .def(
            "events",
            [](const PyTable& self, py::handle seat, py::handle since) {
                return written_by(*self.table, &Table::write_events, to_optional(seat, "seat"),
                                  to_integer(since, "since"));
            },
            "seat"_a, "since"_a = 0,
            "What a seat has seen, from its event number `since` on. None is a spectator.");
}

}  // namespace

std::optional<Deck> to_deck(py::handle object) {
    if (object.is_none()) return std::nullopt;
    if (is_text(object)) return make_deck(parse_cards(to_text(object, "the deck")));
    constexpr std::size_t kLongest = 1000;
    std::vector<Card> cards;
    for (const py::object& card : to_items(object, "deck", kLongest))
        cards.push_back(to_card(card));
    return make_deck(cards);
}

void bind_table(py::module_& module) {
    result_class = from_types("Result");

    BoxedClass<PyTable> table(
        module, "chanfast.Table",
        "Table(rules=None, *, seed=None, deck=None, dealer=0, thong=None)\n--\n\n"
        "The referee of one round, dealt from a deck, from a seed, or else by a secure shuffle.\n\n"
        "`thong` is the seat that won the round before.");
    table
        .init(&make_table, "rules"_a = py::none(), py::kw_only(), "seed"_a = py::none(),
              "deck"_a = py::none(), "dealer"_a = 0, "thong"_a = py::none())
        .property("rules", [](const PyTable& self) { return self.table->rules(); })
        .property(
            "holds", [](const PyTable& self) { return self.table->holds(); },
            "How many cards have lain open. A live server holds each for the same least time.")
        .def(
            "record",
            [](const PyTable& self, py::handle result) {
                return record_of(self, to_flag(result, "result"));
            },
            py::kw_only(), "result"_a = false,
            "The round so far, ready for JSON, with its `result` if asked. For the server alone.")
        .def_static(
            "from_record", &replayed, "record"_a,
            "Replays a record. Keys that the format does not know become the table's `data`.\n\n"
            "It warns if the record carries a result that differs from the replay.")
        .def("steps", &steps_of,
             "Each line of the record as its seat, its move, and a copy of the table before it.")
        .property(
            "data",
            [](const PyTable& self) {
                return written(json::write, json::Value{self.table->data()});
            },
            "A copy of the server's own keys in the record.")
        .def(
            "set_data",
            [](const PyTable& self, py::handle data) {
                self.table->set_data(to_json(data).object("the data"));
            },
            "data"_a, "Replaces the server's own keys in the record.")
        .property(
            "discrepancies",
            [](const PyTable& self) { return from_items(self.table->discrepancies()); },
            "The keys in which the result that its record carried differs from its own.")
        .def("__copy__", [](const PyTable& self) { return own(*self.table); })
        .def("__deepcopy__",
             [](const PyTable& self, py::handle /*memo*/) { return own(*self.table); })
        .def("__reduce__",
             [](const PyTable& self) { return reduced(class_of<PyTable>(), record_of(self)); })
        .def("__repr__", [](const PyTable& self) {
            // It may end up in a log that players can read, so it shows no card.
            return py::str("<Table of {} seats, {}>")
                .format(self.table->rules().seats, self.table->is_over() ? "over" : "in play");
        });
    bind_stepping(table);
    bind_seats(table);
}

}  // namespace chanfast::python
