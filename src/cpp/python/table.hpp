// What the bindings of moves, tables and matches share.
#pragma once

#include <memory>
#include <optional>

#include "python/convert.hpp"
#include "table/table.hpp"

namespace chanfast::python {

struct PyTable {
    std::shared_ptr<Table> table;
    py::object match{};  ///< The Match that it belongs to, if any. They have one lock.
};

template <>
inline py::handle guard_of<PyTable>(py::handle object) {
    const py::handle match = value_in<PyTable>(object.ptr()).match;
    return match ? match : object;
}

/// The table in an object, locked. Throws if the object is no Table.
class LockedTable {
public:
    explicit LockedTable(py::handle object) : box_(checked(object)) {}

    Table& operator*() const { return *box_->table; }
    Table* operator->() const { return box_->table.get(); }

private:
    static py::handle checked(py::handle object) {
        if (unbox<PyTable>(object) == nullptr) wrong_type("table", "a Table", object);
        return object;
    }

    Locked<PyTable> box_;
};

struct PyMove {
    Move move;
    /// The text of a call, in keys or in the words that it was given in. A table reads it again, by
    /// its own rules and hand.
    std::string spoken{};
    py::object rules = py::none();  ///< Only where it names a house picture.

    const Rules& vocabulary() const {
        return rules.is_none() ? with_every_cuoc_on() : to_rules(rules);
    }
    /// In keys, with a bare call as xuông.
    std::string meaning() const;
    bool operator==(const PyMove& other) const { return meaning() == other.meaning(); }
};

/// The same object every time, for all but a call.
py::object from_move(const Move& move, const Rules& rules);

/// Text, a sequence of cards, or None.
std::optional<Deck> to_deck(py::handle object);
inline std::optional<std::uint64_t> to_optional_seed(py::handle object) {
    return object.is_none() ? std::nullopt : std::optional(to_seed(object));
}

/// What `__reduce__` returns for an object that `type.from_record(record)` rebuilds.
inline py::tuple reduced(py::handle type, const py::object& record) {
    const py::object call = py::module_::import("operator").attr("methodcaller");
    return py::make_tuple(call("from_record", record), py::make_tuple(type));
}

/// It takes a copy, since making a tuple can start the garbage collector, which may run any code.
template <class T>
py::tuple from_items(std::vector<T> items) {
    py::tuple out(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) out[i] = std::move(items[i]);
    return out;
}

/// A tuple with an item for each seat.
template <class T>
py::tuple from_seats(const BySeat<T>& values, int seats) {
    py::tuple out(seats);
    for (int seat = 0; seat < seats; ++seat) out[static_cast<std::size_t>(seat)] = values[seat];
    return out;
}

}  // namespace chanfast::python

CHANFAST_BOXED(chanfast::python::PyMove, "Move");
CHANFAST_BOXED(chanfast::python::PyTable, "Table");
