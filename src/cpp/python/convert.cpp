#include "python/convert.hpp"

#include "hand/phrases.hpp"

#include <algorithm>
#include <limits>

namespace chanfast::python {
namespace {

py::object to_index(py::handle object, std::string_view name) {
    if (!is_integer(object)) wrong_type(name, "an integer", object);
    // An array with no dimensions passes for an integer, and gives one even where it is masked.
    if (PySequence_Check(object.ptr()) != 0 && py::bool_(py::getattr(object, "mask", py::none())))
        throw Error(Errc::BadArgument, std::string(name) + " is masked");
    auto index = py::reinterpret_steal<py::object>(PyNumber_Index(object.ptr()));
    if (!index) throw py::error_already_set();
    return index;
}

std::int64_t& count_of(CuocCounts& counts, py::handle key, const Rules& rules) {
    const std::string_view text = to_text(key, "a cước");
    const std::optional<Cuoc> cuoc = cuoc_with_key(text, rules);
    if (!cuoc) throw Error(Errc::UnknownWord, "no cước has the key " + quote(text));
    return counts.at(static_cast<std::size_t>(*cuoc));
}

}  // namespace

EnumMembers::EnumMembers(const char* name) {
    for (const py::handle member : from_types(name)) {
        members_.push_back(member.inc_ref());
    }
}

const Enums& enums() {
    static const Enums kEnums;
    return kEnums;
}

bool is_bool(py::handle object) {
    if (PyBool_Check(object.ptr())) return true;
    const std::string_view name = Py_TYPE(object.ptr())->tp_name;
    return name == "numpy.bool" || name == "numpy.bool_";
}

bool is_integer(py::handle object) {
    if (PyLong_Check(object.ptr())) return !PyBool_Check(object.ptr());
    return PyIndex_Check(object.ptr()) != 0 && !is_bool(object);
}

bool is_mapping(py::handle object) {
    return PyDict_Check(object.ptr()) ||
           PyType_HasFeature(Py_TYPE(object.ptr()), Py_TPFLAGS_MAPPING) != 0;
}

void wrong_type(std::string_view name, std::string_view wanted, py::handle got) {
    throw py::type_error(std::string(name) + " must be " + std::string(wanted) + ", not " +
                         Py_TYPE(got.ptr())->tp_name);
}

std::string_view to_text(py::handle object, std::string_view name) {
    if (!is_text(object)) wrong_type(name, "text", object);
    // No reader takes more than the JSON reader does, so longer text is not worth encoding.
    if (std::cmp_greater(PyUnicode_GET_LENGTH(object.ptr()), json::kMaxBytes)) {
        throw Error(Errc::TooLarge, std::string(name) + " is far too long: " +
                                        std::to_string(py::len(object)) + " characters");
    }
    if (PyUnicode_IS_COMPACT_ASCII(object.ptr())) {
        return {static_cast<const char*>(PyUnicode_DATA(object.ptr())),
                static_cast<std::size_t>(PyUnicode_GET_LENGTH(object.ptr()))};
    }
    Py_ssize_t size = 0;
    const char* data = PyUnicode_AsUTF8AndSize(object.ptr(), &size);
    if (data == nullptr) {
        if (PyErr_ExceptionMatches(PyExc_UnicodeError) == 0) throw py::error_already_set();
        PyErr_Clear();
        throw because(Errc::Malformed, "not_unicode", {}, name);
    }
    return {data, static_cast<std::size_t>(size)};
}

std::int64_t to_integer(py::handle object, std::string_view name) {
    const bool is_int = PyLong_Check(object.ptr()) && !PyBool_Check(object.ptr());
    if (!is_int) return to_integer(to_index(object, name), name);
    using Limits = std::numeric_limits<std::int64_t>;
    int overflow = 0;
    const std::int64_t value = PyLong_AsLongLongAndOverflow(object.ptr(), &overflow);
    return overflow == 0 ? value : overflow > 0 ? Limits::max() : Limits::min();
}

std::uint64_t to_seed(py::handle object) {
    const std::uint64_t seed = PyLong_AsUnsignedLongLong(to_index(object, "seed").ptr());
    if (PyErr_Occurred() != nullptr) {
        PyErr_Clear();
        throw Error(Errc::BadArgument, "seed must be from 0 to 2**64 - 1");
    }
    return seed;
}

bool to_flag(py::handle object, std::string_view name) {
    if (is_bool(object)) return PyObject_IsTrue(object.ptr()) == 1;
    if (!is_integer(object)) wrong_type(name, "True or False", object);
    const std::int64_t value = to_integer(object, name);
    if (value != 0 && value != 1) {
        throw Error(Errc::BadArgument,
                    std::string(name) + " must be true or false, not " + quote_number(value));
    }
    return value == 1;
}

std::vector<py::object> to_items(py::handle object, std::string_view name, std::size_t limit) {
    if (is_text(object) || !py::isinstance<py::iterable>(object)) {
        wrong_type(name, "a sequence", object);
    }
    std::vector<py::object> items;
    for (const py::handle item : object) {
        if (items.size() == limit) {
            throw Error(Errc::TooLarge,
                        std::string(name) + " has more than " + std::to_string(limit) + " items");
        }
        items.push_back(py::reinterpret_borrow<py::object>(item));
    }
    return items;
}

Card to_card(py::handle object) {
    if (is_text(object)) return parse_card(to_text(object, "a card"));
    if (!is_integer(object)) wrong_type("a card", "a Card, an id or text", object);
    const std::int64_t id = to_integer(object, "a card");
    if (!is_card_id(id)) throw Flaw{.code = Errc::BadCard, .value = id}.error();
    return static_cast<Card>(id);
}

Meld to_meld(py::handle object) {
    if (const Meld* meld = unbox<Meld>(object)) return *meld;
    if (is_text(object)) {
        const std::string_view text = to_text(object, "a meld");
        const std::vector<Meld> melds = parse_melds(text);
        if (melds.size() != 1) throw Error(Errc::BadMeld, quote(text) + " is not one meld");
        return melds.front();
    }
    if (!is_integer(object)) wrong_type("a meld", "a Meld, a code or text", object);
    const std::int64_t code = to_integer(object, "a meld");
    if (!is_meld_code(code)) throw Flaw{.code = Errc::BadMeld, .value = code}.error();
    return static_cast<Meld>(code);
}

Hand to_hand(py::handle object) {
    if (const Hand* hand = unbox<Hand>(object)) return *hand;
    if (!is_text(object)) wrong_type("hand", "a Hand or text", object);
    return parse_hand(to_text(object, "the hand"));
}

const Rules& to_rules(py::handle object) {
    if (object.is_none()) return standard_rules();
    if (const Rules* rules = unbox<Rules>(object)) return *rules;
    if (!is_text(object)) wrong_type("rules", "a chanfast.Rules, a preset's name or None", object);
    return preset(to_text(object, "rules"));
}

py::object kept_rules(py::handle object) {
    const Rules& rules = to_rules(object);
    return is_text(object) ? box(rules) : py::reinterpret_borrow<py::object>(object);
}

bool PyScore::operator==(const PyScore& other) const {
    const auto keys = [](const PyScore& each) {
        return format_call(each.score.call, to_rules(each.rules), Style::Short);
    };
    return std::tie(score.base, score.ga, score.total) ==
               std::tie(other.score.base, other.score.ga, other.score.total) &&
           keys(*this) == keys(other);
}

Source to_source(py::handle object) {
    if (is_text(object)) return source_with_key(to_text(object, "source"));
    if (!is_integer(object)) wrong_type("source", "a Source, its key or its code", object);
    return source_with_code(to_integer(object, "source"));
}

Call to_call(py::handle object, const Rules& rules, const Call& held) {
    if (is_text(object)) return parse_call(to_text(object, "the call"), rules, held);
    constexpr std::size_t kLongest = 1000;
    CuocCounts counts{};
    if (const PyScore* score = unbox<PyScore>(object)) {
        return to_call(from_call(score->score.call, to_rules(score->rules)), rules);
    }
    if (is_mapping(object)) {
        for (const py::object& key : to_items(object, "the call", kLongest)) {
            count_of(counts, key, rules) =
                to_integer(py::object(object[key]), "the count of a cước");
        }
    } else {
        for (const py::object& key : to_items(object, "the call", kLongest))
            ++count_of(counts, key, rules);
    }
    return make_call(counts, rules);
}

py::tuple from_cards(std::span<const Card> cards) {
    py::tuple out(cards.size());
    for (std::size_t i = 0; i < cards.size(); ++i) out[i] = enums().cards[cards[i]];
    return out;
}

py::object from_cuoc(Cuoc cuoc, const Rules& rules) {
    return contains(kHouseCuoc, cuoc) ? py::str(key_of(cuoc, rules)) : enums().cuoc[cuoc];
}

py::dict from_call(const Call& call, const Rules& rules) {
    py::dict out;
    for (const Cuoc cuoc : CuocIn{call.named}) out[from_cuoc(cuoc, rules)] = call[cuoc];
    return out;
}

Signature::Signature(const char* function, std::initializer_list<const char*> names,
                     std::size_t positional, std::size_t required)
    : function_(function), positional_(positional), required_(required) {
    for (const char* name : names) names_.emplace_back(PyUnicode_InternFromString(name));
}

void Signature::refuse(const char* why, py::handle detail) const {
    PyErr_Format(PyExc_TypeError, "%s() %s %R", function_, why, detail.ptr());
    throw py::error_already_set();
}

std::size_t Signature::index_of(py::handle key) const {
    // Keywords in source code are interned, so comparing addresses nearly always settles it.
    auto found = std::ranges::find_if(names_, [&](py::handle name) { return name.is(key); });
    if (found == names_.end()) {
        found = std::ranges::find_if(names_, [&](py::handle name) { return name.equal(key); });
    }
    if (found == names_.end()) refuse("got an unexpected keyword argument", key);
    return static_cast<std::size_t>(found - names_.begin());
}

void Signature::match(std::span<py::handle> found, PyObject* const* args, std::size_t count,
                      PyObject* keys) const {
    if (count > positional_)
        refuse("got too many positional arguments; it takes", py::int_(positional_));
    for (std::size_t i = 0; i < count; ++i) found[i] = args[i];
    for (Py_ssize_t i = 0; keys != nullptr && i < PyTuple_GET_SIZE(keys); ++i) {
        const std::size_t index = index_of(PyTuple_GET_ITEM(keys, i));
        if (found[index]) refuse("got multiple values for argument", names_[index]);
        found[index] = args[count + static_cast<std::size_t>(i)];
    }
    for (std::size_t i = 0; i < required_; ++i) {
        if (!found[i]) refuse("is missing the argument", names_[i]);
    }
}

}  // namespace chanfast::python
