// Moves and tables.
#include <optional>

#include "capi/values.hpp"
#include "hand/deck.hpp"

using namespace chanfast;
using namespace chanfast::capi;

namespace {

std::optional<std::int64_t> unless_none(std::int32_t number) {
    if (number == CHANFAST_NONE) return std::nullopt;
    return number;
}

chanfast_table* new_handle(Table table) {
    return new chanfast_table{std::make_shared<Table>(std::move(table))};
}

}  // namespace

int32_t chanfast_move_parse(const char* text, const chanfast_rules* rules, chanfast_move* move,
                            chanfast_error* error) {
    return guarded(error, [&] {
        const Rules& known = *vocabulary_of(to_rules(rules));
        at(move, "move") = from_move(parse_move(text_at(text, "text"), known));
    });
}

int32_t chanfast_move_format(const chanfast_move* move, const chanfast_rules* rules, char* text,
                             int64_t capacity, int64_t* needed, chanfast_error* error) {
    return guarded(error, [&] {
        const Rules& known = *vocabulary_of(to_rules(rules));
        put_text(format_move(to_move(move, known), known), text, capacity, needed);
    });
}

int32_t chanfast_table_new(const chanfast_rules* rules, const uint64_t* seed, const uint8_t* deck,
                           int32_t dealer, int32_t thong, chanfast_table** table,
                           chanfast_error* error) {
    return guarded(error, [&] {
        chanfast_table*& out = at(table, "table");
        if (seed != nullptr && deck != nullptr) {
            throw Error(Errc::Contradiction, "give a seed or a deck, not both");
        }
        const std::optional<Deck> given = to_deck(deck);
        const Deck cards = given ? *given : seed != nullptr ? seeded_deck(*seed) : secret_deck();
        out = new_handle(Table(to_rules(rules), cards, dealer, unless_none(thong)));
    });
}

int32_t chanfast_table_load(const char* json, chanfast_table** table, chanfast_error* error) {
    return guarded(error, [&] {
        chanfast_table*& out = at(table, "table");
        out = new_handle(Table::from_record(json::parse(text_at(json, "json"))));
    });
}

int32_t chanfast_table_save(const chanfast_table* table, char* json, int64_t capacity,
                            int64_t* needed, chanfast_error* error) {
    return guarded_json(json, capacity, needed, error,
                        [&](json::Writer& out) { to_table(table).write_record(out); });
}

int32_t chanfast_table_save_with_result(const chanfast_table* table, char* json, int64_t capacity,
                                        int64_t* needed, chanfast_error* error) {
    return guarded_json(json, capacity, needed, error,
                        [&](json::Writer& out) { to_table(table).write_record(out, true); });
}

int32_t chanfast_table_copy(const chanfast_table* table, chanfast_table** copy,
                            chanfast_error* error) {
    return guarded(error, [&] {
        chanfast_table*& out = at(copy, "copy");
        out = new_handle(to_table(table));
    });
}

void chanfast_table_free(chanfast_table* table) { delete table; }

int32_t chanfast_table_set_data(chanfast_table* table, const char* json, chanfast_error* error) {
    return guarded(error, [&] {
        at(table, "table").table->set_data(json::parse(text_at(json, "json")).object("the data"));
    });
}

int32_t chanfast_table_discrepancies(const chanfast_table* table, char* json, int64_t capacity,
                                     int64_t* needed, chanfast_error* error) {
    return guarded_json(json, capacity, needed, error, [&](json::Writer& out) {
        json::write_strings(out, to_table(table).discrepancies());
    });
}

int32_t chanfast_table_rules(const chanfast_table* table, chanfast_rules** rules,
                             chanfast_error* error) {
    return guarded(error, [&] {
        chanfast_rules*& out = at(rules, "rules");
        out = new chanfast_rules{to_table(table).rules()};
    });
}

int32_t chanfast_table_hand(const chanfast_table* table, int32_t seat, chanfast_hand* hand,
                            chanfast_error* error) {
    return guarded(error, [&] {
        const Table& round = to_table(table);
        at(hand, "hand") = from_hand(round.state().seats[round.checked_seat(seat)].hand);
    });
}

int32_t chanfast_table_pending(const chanfast_table* table, int32_t* seats, int64_t capacity,
                               int64_t* needed, chanfast_error* error) {
    return guarded(error,
                   [&] { put_items(to_table(table).state().pending(), seats, capacity, needed); });
}

int32_t chanfast_table_legal_moves(const chanfast_table* table, int32_t seat, chanfast_move* moves,
                                   int64_t capacity, int64_t* needed, chanfast_error* error) {
    return guarded(error, [&] {
        const Table& round = to_table(table);
        const ActionSet legal = round.legal_actions(seat);
        make_room(size_of(legal), moves, capacity, needed);
        for (const Action action : ActionsIn{legal}) *moves++ = from_move(round.move_for(action));
    });
}

int32_t chanfast_table_default_move(const chanfast_table* table, int32_t seat, chanfast_move* move,
                                    chanfast_error* error) {
    return guarded(error,
                   [&] { at(move, "move") = from_move(to_table(table).default_move(seat)); });
}

int32_t chanfast_table_prompt(const chanfast_table* table, int32_t seat, int32_t* prompt,
                              chanfast_error* error) {
    return guarded(error, [&] { at(prompt, "prompt") = to_table(table).prompt(seat); });
}

int32_t chanfast_table_holds(const chanfast_table* table, int32_t* holds, chanfast_error* error) {
    return guarded(error, [&] { at(holds, "holds") = to_table(table).holds(); });
}

int32_t chanfast_table_play(chanfast_table* table, int32_t seat, const chanfast_move* move,
                            int32_t prompt, chanfast_error* error) {
    return guarded(error, [&] {
        Table& round = *at(table, "table").table;
        round.play(seat, to_move(move, *vocabulary_of(round.rules())), unless_none(prompt));
    });
}

int32_t chanfast_table_answer(chanfast_table* table, int32_t seat, const char* move, int64_t prompt,
                              chanfast_error* error) {
    return guarded(
        error, [&] { at(table, "table").table->play_text(seat, text_at(move, "move"), prompt); });
}

int32_t chanfast_table_report(chanfast_table* table, int32_t seat, const char* fault,
                              chanfast_error* error) {
    return guarded(error, [&] {
        at(table, "table").table->report(seat, fault_with_key(text_at(fault, "fault")));
    });
}

int32_t chanfast_table_view(const chanfast_table* table, int32_t seat, char* json, int64_t capacity,
                            int64_t* needed, chanfast_error* error) {
    return guarded_json(json, capacity, needed, error, [&](json::Writer& out) {
        to_table(table).write_view(out, unless_none(seat));
    });
}

int32_t chanfast_table_paced_view(const chanfast_table* table, int32_t seat, int64_t served,
                                  char* json, int64_t capacity, int64_t* needed,
                                  chanfast_error* error) {
    return guarded_json(json, capacity, needed, error, [&](json::Writer& out) {
        to_table(table).write_paced_view(out, unless_none(seat), served);
    });
}

int32_t chanfast_table_events(const chanfast_table* table, int32_t seat, int64_t since, char* json,
                              int64_t capacity, int64_t* needed, chanfast_error* error) {
    return guarded_json(json, capacity, needed, error, [&](json::Writer& out) {
        to_table(table).write_events(out, unless_none(seat), since);
    });
}

int32_t chanfast_table_result(const chanfast_table* table, char* json, int64_t capacity,
                              int64_t* needed, chanfast_error* error) {
    return guarded_json(json, capacity, needed, error,
                        [&](json::Writer& out) { to_table(table).write_result(out); });
}

int32_t chanfast_table_claimed_win(const chanfast_table* table, chanfast_hand* hand,
                                   chanfast_occasion* occasion, chanfast_error* error) {
    return guarded(error, [&] {
        const Table& round = to_table(table);
        chanfast_occasion& out = at(occasion, "occasion");
        if (!round.is_over() || round.state().claimant == kNoSeat) {
            throw Error(Errc::Contradiction, "the round has not ended with a claimed win");
        }
        at(hand, "hand") = from_hand(round.state().seats[round.state().claimant].hand);
        const auto byte = [](auto value) { return static_cast<std::uint8_t>(value); };
        const auto [card, source, thong, dia_u, pha_thien] = round.winning_occasion();
        out = {byte(card), byte(source), byte(thong), byte(dia_u), byte(pha_thien), {}};
    });
}
