// Python's values as the engine's, and back. A wrong type is a TypeError; a wrong value is an
// Error.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hand/score.hpp"
#include "python/boxed.hpp"
#include "text/text.hpp"

namespace chanfast::python {

struct PyCardSet {
    CardSet cards;

    bool operator==(const PyCardSet&) const = default;
};

/// A score remembers its rules, which decide whether a call is valid.
struct PyScore {
    Score score;
    py::object rules;  ///< A Rules or None.

    bool operator==(const PyScore& other) const;
};

/// The members of an enum in chanfast._types, by code.
class EnumMembers {
public:
    explicit EnumMembers(const char* name);

    template <class Enum>
    py::object operator[](Enum member) const {
        return py::reinterpret_borrow<py::object>(members_.at(static_cast<std::size_t>(member)));
    }

private:
    std::vector<py::handle> members_;
};

struct Enums {
    EnumMembers cards{"Card"};
    EnumMembers cuoc{"Cuoc"};
    EnumMembers faults{"Fault"};
    EnumMembers outcomes{"Outcome"};
    EnumMembers sources{"Source"};
};
const Enums& enums();

/// A class or a function of chanfast._types, which is all the Python that the extension calls.
inline py::handle from_types(const char* name) {
    return py::object(py::module_::import("chanfast._types").attr(name)).release();
}

inline bool is_text(py::handle object) { return PyUnicode_Check(object.ptr()); }
/// A bool or a NumPy bool.
bool is_bool(py::handle object);
/// An int or a NumPy integer, but no bool.
bool is_integer(py::handle object);
bool is_mapping(py::handle object);

[[noreturn]] void wrong_type(std::string_view name, std::string_view wanted, py::handle got);

/// The view lives as long as the object does.
std::string_view to_text(py::handle object, std::string_view name);
/// An integer past 64 bits becomes the nearest that fits.
std::int64_t to_integer(py::handle object, std::string_view name);
/// An integer from 0 to 2^64 - 1.
std::uint64_t to_seed(py::handle object);
/// A bool, a NumPy bool, 0 or 1.
bool to_flag(py::handle object, std::string_view name);
/// The items of an iterable that is not text. Throws TooLarge past `limit`, so that it always ends.
std::vector<py::object> to_items(py::handle object, std::string_view name, std::size_t limit);

/// A Card, an id or text.
Card to_card(py::handle object);
/// A Meld, a code or text.
Meld to_meld(py::handle object);
/// A Hand or text.
Hand to_hand(py::handle object);
/// A Rules, a preset's name, or None for the standard ones. The reference lives as long as the
/// object does.
const Rules& to_rules(py::handle object);
/// The same, as an object to keep: a Rules or None.
py::object kept_rules(py::handle object);
/// A key or a code.
Source to_source(py::handle object);
/// Text, a Score, a mapping of keys to counts or an iterable of keys. Text is read as suits `held`.
Call to_call(py::handle object, const Rules& rules, const Call& held = {});
inline Style to_style(py::handle object) { return style_with_key(to_text(object, "style")); }

py::tuple from_cards(std::span<const Card> cards);
/// A Cuoc, or the key of a house picture.
py::object from_cuoc(Cuoc cuoc, const Rules& rules);
/// A dict of those to counts.
py::dict from_call(const Call& call, const Rules& rules);

/// The parameters of a raw METH_FASTCALL | METH_KEYWORDS function. Make it as the module loads: a
/// thread that waits for a static's guard would hold up a free-threaded Python's collector.
class Signature {
public:
    Signature() = default;
    /// The first `positional` may be given by position, and the first `required` must be given.
    Signature(const char* function, std::initializer_list<const char*> names,
              std::size_t positional, std::size_t required);

    /// The arguments in the order of their names; null for one that was not given.
    template <std::size_t N>
    std::array<py::handle, N> match(PyObject* const* args, Py_ssize_t count, PyObject* keys) const {
        std::array<py::handle, N> found{};
        match(found, args, static_cast<std::size_t>(count), keys);
        return found;
    }

private:
    void match(std::span<py::handle> found, PyObject* const* args, std::size_t count,
               PyObject* keys) const;
    std::size_t index_of(py::handle key) const;
    [[noreturn]] void refuse(const char* why, py::handle detail) const;

    const char* function_ = "";
    std::vector<py::handle> names_;
    std::size_t positional_ = 0;
    std::size_t required_ = 0;
};

inline py::handle or_none(py::handle argument) { return argument ? argument : py::handle(Py_None); }

}  // namespace chanfast::python

CHANFAST_BOXED(chanfast::Hand, "Hand");
CHANFAST_BOXED(chanfast::Meld, "Meld");
CHANFAST_BOXED(chanfast::Rules, "Rules");
CHANFAST_BOXED(chanfast::python::PyCardSet, "CardSet");
CHANFAST_BOXED(chanfast::python::PyScore, "Score");
