// A round as it may be shown: as it is, or as it stood when a card that is still held was laid.
// Views, events and transfers are all read from one of these.
#pragma once

#include <cstdint>
#include <span>

#include "table/state.hpp"

namespace chanfast {

class Table;

/// It lasts until its table changes.
struct Moment {
    const Table* table;
    State state;
    std::span<const LogEntry> log;
    int holds;  ///< How many must be over before it is shown.
    bool held;  ///< Its open card is being held, and the table may have gone on since.

    int prompt(int seat) const;
    bool is_over() const;
    std::int64_t pot() const;
};

// `Out` is json::Writer, or json::TextWriter for speed. `viewer` is a seat or kNoSeat.
template <class Out>
void write_view(Out& out, const Moment& moment, int viewer);
/// An array, from number `since` on. Throws BadArgument if that is negative.
template <class Out>
void write_events(Out& out, const Moment& moment, int viewer, std::int64_t since);

/// Throws StalePrompt unless a seat's move quotes its prompt.
void require_prompt(int seat, std::int64_t quoted, int prompt);

}  // namespace chanfast
