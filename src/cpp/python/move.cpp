// Move, and the words for faults.
#include <array>

#include "python/bindings.hpp"
#include "python/table.hpp"

namespace chanfast::python {
namespace {

using namespace py::literals;

/// Every move but a call, by code. They are made once and live for ever.
std::array<py::handle, code_of(Action::MakeCall)> interned;

py::object make_move(py::handle object) {
    if (!is_integer(object)) return from_move(to_move(object));
    const Action action = action_with_code(to_integer(object, "a move"));
    if (action == Action::MakeCall) {
        throw Error(Errc::BadArgument, "the code of a call does not say which cước it names");
    }
    return from_move(action);
}

py::object card_in(const Move& move) {
    return move.action < Action::Draw ? enums().cards[card_of(move.action)] : py::none();
}

py::tuple describe_fault(py::handle key) {
    const Fault fault = fault_with_key(to_text(key, "fault"));
    const FaultText& text = text_of(fault);
    return py::make_tuple(key_of(penalty_of(fault)), text.name, text.english, text.vietnamese);
}

}  // namespace

Move to_move(py::handle object) {
    if (const Move* move = unbox<Move>(object)) return *move;
    if (!is_text(object)) wrong_type("move", "a Move or text", object);
    return parse_move(to_text(object, "the move"));
}

py::object from_move(const Move& move) {
    if (move.action == Action::MakeCall) return box(move);
    return py::reinterpret_borrow<py::object>(interned[static_cast<std::size_t>(move.action)]);
}

void bind_move(py::module_& module) {
    BoxedClass<Move>(module, "chanfast.Move",
                     "Move(move)\n--\n\n"
                     "A move, from its text or its code. Its str is the text and its int the code.")
        .init(&make_move, "move"_a)
        .written_as(&format_move)
        .def("__int__", [](const Move& self) { return code_of(self.action); })
        .property(
            "kind", [](const Move& self) { return key_of(self.action); },
            "The first word of its text.")
        .property("card", &card_in, "The card that a discard or an eat plays, or None.");

    for (std::size_t code = 0; code < interned.size(); ++code) {
        interned[code] = box(Move(static_cast<Action>(code))).release();
    }
    module.def("describe_fault", &describe_fault, "fault"_a);
}

}  // namespace chanfast::python
