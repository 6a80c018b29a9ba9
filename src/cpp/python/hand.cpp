// Hand.
#include <algorithm>
#include <optional>

#include "batch/cells.hpp"
#include "hand/discards.hpp"
#include "python/bindings.hpp"
#include "python/convert.hpp"
#include "python/objects.hpp"
#include "python/small_numbers.hpp"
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

Signature counts_signature;
Signature ids_signature;

/// Lists, tuples and arrays that make a hand are read where they lie. The functions above take
/// all else, and say what is wrong.
template <bool OfCounts>
PyObject* raw_from(PyObject* /*type*/, PyObject* const* args, Py_ssize_t count, PyObject* keys) {
    return guarded([&] {
        const auto [given, laid] =
            (OfCounts ? counts_signature : ids_signature).match<2>(args, count, keys);
        SmallNumbers cards;
        SmallNumbers melds;
        std::optional<Hand> hand;
        if (cards.read(given) && (or_none(laid).is_none() || melds.read(laid, Box<Meld>::type))) {
            if (!OfCounts) hand = hand_with_ids(cards.all(), melds.all());
            if (OfCounts && cards.all().size() == kKinds)
                hand = hand_with_counts(cards.all().first<kKinds>(), melds.all());
        }
        return box(hand ? *hand : (OfCounts ? from_counts : from_ids)(given, or_none(laid)));
    });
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

py::handle decomposition;
/// The CardSet of each choice of suits in each rank, made once.
std::array<std::array<py::handle, 8>, kKinds / 3> suits_of_rank;

void set_item(py::handle tuple, Py_ssize_t index, py::object item) {
    PyTuple_SET_ITEM(tuple.ptr(), index, item.release().ptr());
}

py::tuple by_rank(CardSet cards) {
    const CardSet ranks = ranks_with_one(cards);
    py::tuple groups(popcount(ranks));
    for (Py_ssize_t i = 0; const Card first : CardsIn{ranks}) {
        const auto id = static_cast<std::size_t>(first);
        const py::handle suits = suits_of_rank[id / 3][(cards >> id) & 7];
        set_item(groups, i++, py::reinterpret_borrow<py::object>(suits));
    }
    return groups;
}

/// Each card of a set, and a second time if it is in `twice`.
py::tuple listed(CardSet cards, CardSet twice = 0) {
    const EnumMembers& members = enums().cards;
    py::tuple out(popcount(cards) + popcount(twice));
    for (Py_ssize_t i = 0; const Card card : CardsIn{cards}) {
        set_item(out, i++, members[card]);
        if (contains(twice, card)) set_item(out, i++, members[card]);
    }
    return out;
}

/// Skips the named tuple's own constructor, which is a Python function that copies a tuple.
template <class... Fields>
py::object as_named(py::handle named_tuple, Fields... fields) {
    auto* type = reinterpret_cast<PyTypeObject*>(named_tuple.ptr());
    auto made = py::reinterpret_steal<py::object>(type->tp_alloc(type, sizeof...(fields)));
    if (!made) throw py::error_already_set();
#if PY_VERSION_HEX >= 0x030E0000
    reinterpret_cast<PyTupleObject*>(made.ptr())->ob_hash = -1;  // Not yet worked out.
#endif
    Py_ssize_t i = 0;
    (set_item(made, i++, std::move(fields)), ...);
    return made;
}

PyObject* raw_decompose(PyObject* self, PyObject* /*unused*/) {
    return guarded([self] {
        const Hand& hand = value_in<Hand>(self);
        const auto [ca, ba_dau, que] = odd_groups(hand);
        return as_named(decomposition, listed(hand.concealed.at_least_two(), hand.concealed.fours),
                        by_rank(ca), by_rank(ba_dau), listed(que));
    });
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
        ranked.append(as_named(named_tuple, enums().cards[card], steps, box(PyCardSet{closer}),
                               py::int_(live)));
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

/// A function that is bound to the class already, which Python finds quicker than a static method.
py::object of_class(PyMethodDef& method) {
    PyObject* function = PyCFunction_New(&method, class_of<Hand>().ptr());
    if (function == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(function);
}

}  // namespace

void bind_hand(py::module_& module) {
    counts_signature = Signature("from_counts", {"counts", "melds"}, 2, 1);
    ids_signature = Signature("from_ids", {"ids", "melds"}, 2, 1);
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
    static PyMethodDef decompose_method{
        "decompose", raw_decompose, METH_NOARGS,
        "decompose($self, /)\n--\n\nThe concealed cards as chắn, cạ, ba đầu and què."};
    static PyMethodDef from_counts_method{
        "from_counts", raw(raw_from<true>), METH_FASTCALL | METH_KEYWORDS,
        "from_counts($type, /, counts, melds=None)\n--\n\n"
        "A hand from the 25 counts of its concealed cards, and its melds."};
    static PyMethodDef from_ids_method{
        "from_ids", raw(raw_from<false>), METH_FASTCALL | METH_KEYWORDS,
        "from_ids($type, /, ids, melds=None)\n--\n\n"
        "A hand from the ids of its concealed cards, and its melds."};
    for (std::size_t rank = 0; rank < suits_of_rank.size(); ++rank) {
        for (CardSet suits = 0; py::handle& set : suits_of_rank[rank])
            set = box(PyCardSet{suits++ << (3 * rank)}).release();
    }
    decomposition = from_types("Decomposition");
    const py::handle discard = from_types("Discard");

    BoxedClass<Hand>(module, "chanfast.Hand",
                     "Hand(text)\n--\n\n"
                     "19 or 20 cards, with any laid melds in brackets: Hand('2v 2v ... [5v 5v]').")
        .init(&to_hand, "text"_a)
        .set("from_counts", of_class(from_counts_method))
        .set("from_ids", of_class(from_ids_method))
        .written_as([](const Hand& hand) { return format_hand(hand); })
        .def("__len__", [](const Hand& hand) { return hand.size(); })
        .property("counts", &counts_of, "How many of each kind are concealed, by card id.")
        .property("melds", &boxed_melds, "The laid melds, in order of their codes.")
        .def_raw(is_win_method)
        .def_raw(distance_method)
        .def_raw(waits_method)
        .def_raw(decompose_method)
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
