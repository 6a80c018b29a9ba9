// Going through a round again, move by move.
#pragma once

#include "table/table.hpp"

namespace chanfast::bots {

/// A move of a round, between the states before and after it.
struct Step {
    int number = 0;  ///< Its place among the record's moves.
    int seat = 0;
    Move move;
    bool is_own = true;  ///< Or else the table made it, for a player who was late or away.
    State before;
    State after;
};

template <class Visit>
void for_each_step(const Table& table, Visit visit) {
    const State& end = table.state();
    State state = deal(table.rules(), table.deck(), end.dealer, end.thong);
    Log unread;
    int number = 0;
    int seen = 0;
    for (const LogEntry& entry : table.log()) {
        if (entry.kind == LogEntry::Kind::Report) {
            report(state, entry.seat, entry.fault, unread);
            ++number;
        } else if (entry.is_played()) {
            const Move move(entry.action, entry.action == Action::MakeCall ? end.call : Call{});
            const State before = state;
            apply(state, table.rules(), entry.seat, move);
            const bool is_own = !table.was_made_for(entry.seat, entry.action, seen);
            visit(Step{number++, entry.seat, move, is_own, before, state});
        }
        seen += int{entry.is_public_move()};
    }
}

}  // namespace chanfast::bots
