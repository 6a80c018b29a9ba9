// A table referees one round: it checks every move, and tells each seat what it may know.
// docs/formats.md describes what the `write_` functions write.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "table/legal.hpp"
#include "table/moment.hpp"
#include "table/settlement.hpp"

namespace chanfast {

inline constexpr int kRecordFormat = 1;
/// A record's own keys. Any other is its server's data.
inline constexpr auto kRecordKeys = std::to_array<std::string_view>(
    {"format", "rules", "deck", "dealer", "thong", "match_round", "pot_carried", "moves", "held",
     "lost_wins", "made_for", "result"});
inline constexpr std::size_t kMostDataBytes = 1 << 18;
/// The version of the schema of views and events.
inline constexpr int kViewVersion = 1;
/// Each move that all see takes two prompts, and no round has 500 moves.
inline constexpr int kPromptsInRound = 1000;

/// The deck that a seed deals, on every platform and in every release.
Deck seeded_deck(std::uint64_t seed);
/// Throws unless these are the 100 cards.
Deck make_deck(std::span<const Card> cards);

/// A seat as a caller gives it, not yet checked; none is a spectator, or nobody.
using OptionalSeat = std::optional<std::int64_t>;

/// Why the table moved for a player.
enum class Absence : std::uint8_t { Late, Away };
inline constexpr auto kAbsences = std::to_array<std::string_view>({"late", "away"});

/// Every method checks its arguments, and one that throws `Error` leaves the table as it was.
class Table {
public:
    Table(const Rules& rules, const Deck& deck, std::int64_t dealer = 0, OptionalSeat thong = {});

    /// Sees the table before each of a record's `moves` and `held`, with that move's seat and its
    /// text.
    using Watcher = std::function<void(const Table&, int, std::string_view)>;

    /// Replays a record. Throws an error that names the place in it. A caller that has read the
    /// record's rules already may give them as `rules`.
    static Table from_record(const json::Value& record, const Rules* rules = nullptr,
                             const Watcher& watch = {});

    // For the server alone: these show hidden cards and who was asked for a claim.
    const Rules& rules() const { return rules_; }
    const State& state() const { return state_; }
    const Log& log() const { return log_; }
    const Deck& deck() const { return deck_; }
    /// The round as it is.
    Moment moment() const { return {this, state_, log_, holds(), false}; }
    /// The round as it may be shown when only `served` holds are over. If a card is then held,
    /// nobody has been asked for it.
    Moment moment(std::int64_t served) const;
    /// Its `result` is the table's own if that is asked for and there is one, or else any that the
    /// record had when it was loaded.
    void write_record(json::Writer& out, bool with_result = false) const;
    /// The server's own keys in the record.
    const json::Object& data() const;
    void set_data(json::Object data);
    /// The keys in which the `result` that its record had differs from this table's.
    std::vector<std::string> discrepancies() const;
    /// The seats that said a true `win`, and lost to the claimant on priority.
    SeatList lost_wins() const;

    /// Throws BadArgument, which calls the number `what`, if the table has no such seat.
    int checked_seat(std::int64_t seat, std::string_view what = "seat") const {
        if (seat < 0 || seat >= rules_.seats) refuse_seat(seat, what);
        return static_cast<int>(seat);
    }

    ActionSet legal_actions(std::int64_t seat) const {
        return chanfast::legal_actions(state_, rules_, checked_seat(seat));
    }
    /// An action as a whole move, by one who knows the hand: the call names every cước.
    Move best_move(Action action) const {
        return {action, action == Action::MakeCall ? state_.held : Call{}};
    }
    /// An action as the table offers it: the same, but a blind call is bare.
    Move move_for(Action action) const { return rules_.blind_call ? action : best_move(action); }
    /// For the server alone, since a blind call's is right for the hand.
    Move default_move(std::int64_t seat) const;

    /// A number that grows with each move that the seat sees or makes and each round of a match,
    /// and with nothing else.
    int prompt(std::int64_t seat) const;
    /// How many cards have been open to claims. A live server holds each for the same least time.
    int holds() const;

    /// Refuses a move that was made for another prompt, where one is given.
    void play(std::int64_t seat, const Move& move, std::optional<std::int64_t> prompt = {});
    /// The same from text, so that an ambiguous call gets the reading that fits the hand, and the
    /// record has its keys just as they were written.
    void play_text(std::int64_t seat, std::string_view move,
                   std::optional<std::int64_t> prompt = {});
    /// Makes a move in a player's place, and has the record say so.
    void play_for(int seat, const Move& move, Absence why);
    /// An array of those moves: one seat's, or with none given, everyone's.
    void write_made_for(json::Writer& out, std::optional<int> seat = {}) const;
    /// Whether the table made this move of a seat's, after so many moves that all have seen.
    bool was_made_for(int seat, Action action, int seen) const;
    void report(std::int64_t seat, Fault fault);

    /// Whether it was played to its end, and so has a result.
    bool is_over() const { return has_ended() && !is_void_; }
    std::optional<Result> result() const;
    /// All that has gone into the pot, in this round and in those of its match before it.
    std::int64_t pot() const { return moment().pot(); }
    std::int64_t pot_taken(const Result& result) const { return result.takes_pot ? pot() : 0; }
    /// How the claimant won, or said that it had. Of the flags, only those that scored are set.
    Occasion winning_occasion() const;
    /// Writes null while the round goes on.
    void write_result(json::Writer& out) const;

    void write_view(json::Writer& out, OptionalSeat seat) const;
    /// The view to show when only `served` holds are over. If the seat's own must still wait, it
    /// is the table as the card now held was laid, with no move to make.
    void write_paced_view(json::Writer& out, OptionalSeat seat, std::int64_t served) const;
    /// Writes an array of the seat's events, from number `since` on.
    void write_events(json::Writer& out, OptionalSeat seat, std::int64_t since = 0) const;

private:
    friend class Match;
    friend struct Moment;

    struct MadeMove {
        std::int8_t seat;
        Action action;
        Absence why;
        std::int16_t prompt;  ///< Counted from the round's first.
    };

    /// Ends the round. If it was not over, it is void: it takes no move and has no result.
    void abandon();
    bool has_ended() const { return state_.phase == Phase::Over; }
    [[noreturn]] void refuse_seat(std::int64_t seat, std::string_view what) const;
    void read_lost_wins(const json::Value& seats);
    void read_made_for(const json::Value& moves);
    int first_prompt() const;
    int prompt_in(const State& state, std::span<const LogEntry> log, int seat) const;

    Rules rules_;
    Deck deck_;
    State state_;
    Log log_;
    std::vector<MadeMove> made_for_;
    std::int64_t match_round_ = 0;
    std::int64_t pot_carried_ = 0;  ///< From the rounds of its match before it.
    std::shared_ptr<const json::Object> data_;
    std::shared_ptr<const json::Object> stated_result_;
    std::string call_text_;  ///< The call as the record has it, once it is made.
    bool is_void_ = false;
};

}  // namespace chanfast
