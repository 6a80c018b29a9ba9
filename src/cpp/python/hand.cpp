// Hand.
#include <algorithm>

#include "batch/cells.hpp"
#include "hand/discards.hpp"
#include "python/bindings.hpp"
#include "python/convert.hpp"
#include "python/objects.hpp"
#include "text/text.hpp"

namespace chanfast::python {
namespace {

using namespace py::literals;

Hand build_with_melds(HandBuilder& builder, py::handle melds) {
    if (is_text(melds)) {
        for (const Meld meld : parse_melds(to_text(melds, "melds"))) {
            builder.add_meld(static_cast<int>(meld));
        }
    } else if (!melds.is_none()) {
        for (const py::object& meld : to_items(melds, "melds", kDeckSize)) {
            builder.add_meld(is_integer(meld) ? to_integer(meld, "a meld")
                                              : static_cast<int>(to_meld(meld)));
        }
    }
    return builder.build();
}

Hand from_counts(py::handle counts, py::handle melds) {
    if (is_mapping(counts)) wrong_type("counts", "a sequence in id order", counts);
    const std::vector<py::object> items = to_items(counts, "counts", kDeckSize);
    if (items.size() != kKinds) {
        throw Error(Errc::WrongSize, "counts needs one number for each of the 25 kinds, not " +
                                         std::to_string(items.size()));
    }
    HandBuilder builder;
    for (const Card card : CardsIn{kAllCards}) {
        builder.set_count(card, to_integer(items[static_cast<std::size_t>(card)], "a count"));
    }
    return build_with_melds(builder, melds);
}

Hand from_ids(py::handle ids, py::handle melds) {
    if (is_mapping(ids)) wrong_type("ids", "a sequence", ids);
    HandBuilder builder;
    for (const py::object& id : to_items(ids, "ids", kDeckSize)) {
        builder.add_card(to_integer(id, "a card's id"));
    }
    return build_with_melds(builder, melds);
}

py::tuple counts_of(const Hand& hand) {
    py::tuple counts(kKinds);
    for (const Card card : CardsIn{kAllCards}) {
        counts[static_cast<std::size_t>(card)] = hand.concealed[card];
    }
    return counts;
}

py::tuple boxed_melds(const Hand& hand) {
    py::list melds;
    for (const Meld meld : melds_of(hand.mat)) melds.append(box(meld));
    return {melds};
}

py::tuple by_rank(CardSet cards) {
    py::list groups;
    for (const Card rank : CardsIn{ranks_with_one(cards)}) {
        groups.append(box(PyCardSet{cards & same_rank(set_of(rank))}));
    }
    return {groups};
}

/// Skips the named tuple's own constructor, which is a Python function.
py::object as_named(py::handle named_tuple, const py::tuple& fields) {
    return py::type::handle_of(fields).attr("__new__")(named_tuple, fields);
}

py::object decompose(const Hand& hand, py::handle named_tuple) {
    const auto [ca, ba_dau, que] = odd_groups(hand);
    const py::tuple fields =
        py::make_tuple(from_cards(list_cards(hand.concealed.pairs())), by_rank(ca), by_rank(ba_dau),
                       from_cards(list_cards(Counts{.ones = que})));
    return as_named(named_tuple, fields);
}

/// Reads it as a row of a batch.
Counts to_seen(py::handle seen) {
    if (seen.is_none() || is_text(seen)) return batch::seen_in(to_cell(seen));
    if (is_mapping(seen)) wrong_type("seen", "text or a sequence", seen);
    const std::vector<py::object> items = to_items(seen, "seen", kDeckSize);
    std::vector<batch::Cell> cells(items.size());
    std::ranges::transform(items, cells.begin(), to_cell);
    const batch::Column column{
        .layout = batch::Layout::Cells, .rows = cells.size(), .cells = cells};
    return batch::seen_in(batch::List{&column, 0, cells.size()});
}

py::list ranked_discards(const Hand& hand, py::handle seen, py::handle rules,
                         py::handle named_tuple) {
    require_size(hand, Sizes::Full);
    const Counts unseen = unseen_beside(hand, to_seen(seen));
    py::list ranked;
    for (const auto& [card, left, closer, live] :
         rank_discards(hand, unseen, to_rules(rules).wide_chi)) {
        const py::object steps = left == kNoDistance ? py::object(py::none()) : py::int_(left);
        ranked.append(as_named(
            named_tuple, py::make_tuple(enums().cards[card], steps, box(PyCardSet{closer}), live)));
    }
    return ranked;
}

PyObject* raw_is_win(PyObject* self, PyObject* /*unused*/) {
    return guarded([self] {
        const Hand& hand = value_in<Hand>(self);
        require_size(hand, Sizes::Full);
        return py::bool_(any(is_win(hand)));
    });
}

PyObject* raw_distance(PyObject* self, PyObject* /*unused*/) {
    const Word lacking = distance(value_in<Hand>(self));
    return lacking == kNoDistance ? Py_NewRef(Py_None)
                                  : PyLong_FromLong(static_cast<long>(lacking));
}

Signature waits_signature;

PyObject* raw_waits(PyObject* self, PyObject* const* args, Py_ssize_t count, PyObject* keys) {
    return guarded([&] {
        const auto [rules] = waits_signature.match<1>(args, count, keys);
        const Hand& hand = value_in<Hand>(self);
        require_size(hand, Sizes::Waiting);
        return box(PyCardSet{waits(hand, to_rules(or_none(rules)).wide_chi)});
    });
}

}  // namespace

void bind_hand(py::module_& module) {
    waits_signature = Signature("waits", {"rules"}, 1, 0);
    static PyMethodDef is_win_method{"is_win", raw_is_win, METH_NOARGS,
                                     "is_win($self, /)\n--\n\nWhether these 20 cards win."};
    static PyMethodDef distance_method{
        "distance", raw_distance, METH_NOARGS,
        "distance($self, /)\n--\n\n"
        "The fewest cards that the hand lacks from a win; None with five or more laid cạ."};
    static PyMethodDef waits_method{
        "waits", raw(raw_waits), METH_FASTCALL | METH_KEYWORDS,
        "waits($self, /, rules=None)\n--\n\nThe cards that these 19 cards win on."};
    const py::handle decomposition = from_types("Decomposition");
    const py::handle discard = from_types("Discard");

    BoxedClass<Hand>(module, "chanfast.Hand",
                     "Hand(text)\n--\n\n"
                     "19 or 20 cards, with any laid melds in brackets: Hand('2v 2v ... [5v 5v]').")
        .init(&to_hand, "text"_a)
        .def_static("from_counts", &from_counts, "counts"_a, "melds"_a = py::none(),
                    "A hand from the 25 counts of its concealed cards, and its melds.")
        .def_static("from_ids", &from_ids, "ids"_a, "melds"_a = py::none(),
                    "A hand from the ids of its concealed cards, and its melds.")
        .written_as([](const Hand& hand) { return format_hand(hand); })
        .def("__len__", [](const Hand& hand) { return hand.size(); })
        .property("counts", &counts_of, "How many of each kind are concealed, by card id.")
        .property("melds", &boxed_melds, "The laid melds, in order of their codes.")
        .def_raw(is_win_method)
        .def_raw(distance_method)
        .def_raw(waits_method)
        .def(
            "decompose",
            [decomposition](const Hand& hand) { return decompose(hand, decomposition); },
            "The concealed cards as chắn, cạ, ba đầu and què.")
        .def(
            "improving", [](const Hand& hand) { return PyCardSet{improving(hand)}; },
            "The cards that would lower the distance: added to 19 cards, or swapped for one of 20.")
        .def(
            "discards",
            [discard](const Hand& hand, py::handle seen, py::handle rules) {
                return ranked_discards(hand, seen, rules, discard);
            },
            "seen"_a = py::none(), "rules"_a = py::none(),
            "Each discard of 20 cards, the best first: by distance, then by live cards.\n\n"
            "`seen` is the cards that are known to be elsewhere: text, cards, or 25 counts.")
        .def(
            "format",
            [](const Hand& hand, py::handle style) { return format_hand(hand, to_style(style)); },
            "style"_a, "The hand in a style: 'short', 'vi' or 'zh'.");
}

}  // namespace chanfast::python
