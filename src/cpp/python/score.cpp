// Score, score and score_call.
#include "python/bindings.hpp"
#include "python/convert.hpp"
#include "text/text.hpp"

namespace chanfast::python {
namespace {

using namespace py::literals;

PyScore score_call(py::handle call, py::handle rules) {
    const Rules& in_force = to_rules(rules);
    return {price(to_call(call, in_force), in_force), kept_rules(rules)};
}

Signature score_signature;

PyObject* raw_score(PyObject* /*module*/, PyObject* const* args, Py_ssize_t count, PyObject* keys) {
    return guarded([&]() -> py::object {
        const auto [hand, card, source, thong, dia_u, pha_thien, rules] =
            score_signature.match<7>(args, count, keys);
        if (!source) throw py::type_error("score() is missing the argument 'source'");

        const Occasion occasion{
            .card = or_none(card).is_none() ? Card::None : to_card(card),
            .source = to_source(source),
            .thong = thong && to_flag(thong, "thong"),
            .dia_u = dia_u && to_flag(dia_u, "dia_u"),
            .pha_thien = pha_thien && to_flag(pha_thien, "pha_thien"),
        };
        const std::optional<Score> won = score(to_hand(hand), occasion, to_rules(or_none(rules)));
        if (!won) return py::none();
        return box(PyScore{*won, kept_rules(or_none(rules))});
    });
}

template <Word Score::* Figure>
PyObject* raw_figure(PyObject* self, void* /*closure*/) {
    return PyLong_FromUnsignedLong(value_in<PyScore>(self).score.*Figure);
}

std::string in_style(const PyScore& self, Style style) {
    return format_call(self.score.call, to_rules(self.rules), style);
}
std::string spoken(const PyScore& self) { return in_style(self, Style::Vietnamese); }

Call call_for(const PyScore& self, py::handle call) {
    return to_call(call, to_rules(self.rules), self.score.call);
}

}  // namespace

void bind_score(py::module_& module) {
    score_signature = Signature(
        "score", {"hand", "card", "source", "thong", "dia_u", "pha_thien", "rules"}, 2, 1);
    static PyGetSetDef base{"base", raw_figure<&Score::base>, nullptr, "The points before gà.",
                            nullptr};
    static PyGetSetDef ga{"ga", raw_figure<&Score::ga>, nullptr, "The number of gà.", nullptr};
    static PyGetSetDef total{"total", raw_figure<&Score::total>, nullptr, "The points with gà.",
                             nullptr};

    BoxedClass<PyScore>(module, "chanfast.Score",
                        "Score(call, rules=None)\n--\n\n"
                        "Cước and what they are worth. Its str is the call as players say it.")
        .init(&score_call, "call"_a, "rules"_a = py::none())
        .comparable([](const PyScore& self) { return py::str(in_style(self, Style::Short)); })
        .def("__str__", &spoken)
        .def("__repr__",
             [](const PyScore& self) {
                 return py::str(self.rules.is_none() ? "Score({!r})" : "Score({!r}, {!r})")
                     .format(spoken(self), self.rules);
             })
        .def("__reduce__",
             [](const PyScore& self) {
                 const std::string keys = in_style(self, Style::Short);
                 return py::make_tuple(class_of<PyScore>(), py::make_tuple(keys, self.rules));
             })
        .property_raw(base)
        .property_raw(ga)
        .property_raw(total)
        .property(
            "rules", [](const PyScore& self) { return to_rules(self.rules); },
            "The rules that it was priced by.")
        .property(
            "cuoc",
            [](const PyScore& self) { return from_call(self.score.call, to_rules(self.rules)); },
            "How often each cước counts.")
        .def(
            "allows",
            [](const PyScore& self, py::handle call) {
                return allows(self.score.call, call_for(self, call), to_rules(self.rules));
            },
            "call"_a, "Whether a call is right for a hand that holds these cước.")
        .def(
            "judge",
            [](const PyScore& self, py::handle call) {
                const Rules& rules = to_rules(self.rules);
                return PyScore{
                    price(as_judged(self.score.call, call_for(self, call), rules), rules),
                    self.rules};
            },
            "call"_a,
            "A call, right or not, as it is read and priced for a hand that holds these cước.")
        .def(
            "format",
            [](const PyScore& self, py::handle style) { return in_style(self, to_style(style)); },
            "style"_a, "The call in a style: 'short', 'vi' or 'zh'.");

    // NOLINTNEXTLINE(*-avoid-c-arrays)
    static PyMethodDef functions[] = {
        {"score", raw(raw_score), METH_FASTCALL | METH_KEYWORDS,
         "score($module, /, hand, card=None, *, source, thong=False, dia_u=False, pha_thien=False, "
         "rules=None)\n--\n\n"
         "All that a hand holds as it wins on a card, or None if it does not win.\n\n"
         "The hand is the 19 cards before the win, or the 20 that include the card."},
        {},
    };
    if (PyModule_AddFunctions(module.ptr(), functions) != 0) throw py::error_already_set();
    module.def("score_call", &score_call, "call"_a, "rules"_a = py::none(),
               "What a call is worth, whatever the hand.");
}

}  // namespace chanfast::python
