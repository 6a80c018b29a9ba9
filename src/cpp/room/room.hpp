// A live table: a state machine around a match, with no I/O, thread or clock. docs/room.md says
// what it promises.
//
// Play goes in steps: a turn, a hold, or the wait between two rounds. Answers to a claim stay in
// the room until the hold ends, so that until then the match is the same whoever could claim.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "bots/bots.hpp"
#include "room/guests.hpp"
#include "table/match.hpp"

namespace chanfast {

inline constexpr int kRoomFormat = 1;
inline constexpr int kMostBots = 100;

struct RoomSettings {
    Seconds turn = 30;  ///< A call has twice this.
    Seconds hold = 3;
    Seconds grace = 15;    ///< From a player's last connection until they are away,
    Seconds vacate = 300;  ///< and until their seat is freed.
    Players bots{};        ///< The names that are bots', with a seat or not.
    BotKind bot = BotKind::Planner;
    /// Plays the turns of a late or absent player, in the place of `default_move`.
    std::optional<BotKind> stand_in{};
    /// The first round is dealt only once a player is ready, to those who have sat by then.
    bool gather = false;
};

/// A player's name. None is a spectator.
using Viewer = std::optional<std::string_view>;

/// A method that throws leaves the room and its match as they were. The match must outlive the
/// room. If someone else changes the match, the room catches up in its next call.
class Room {
public:
    Room(Match& match, RoomSettings settings, Seconds now);
    /// A copy, around a copy of its match.
    Room(Room other, Match& match) : Room(std::move(other)) { match_ = &match; }
    /// From a record, which is also that of `match`. With `now` it resumes after a restart, and
    /// without it is just as it was.
    static Room from_record(Match& match, const json::Value& record, std::optional<Seconds> now);
    void write_record(json::Writer& out) const;

    void enter(Viewer player, Seconds now);
    void exit(Viewer player, Seconds now);
    void sit(std::string_view player, Seconds now);
    void leave(std::string_view player, Seconds now);
    void ready(std::string_view player, Seconds now);
    /// Stops every clock if this player is alone with bots, until `resume`, or until any
    /// connection comes or goes. The step then has its whole time again.
    void pause(std::string_view player, Seconds now);
    void resume(std::string_view player, Seconds now);
    void play(std::string_view player, std::string_view move, std::int64_t prompt, Seconds now);
    /// Does all that is due. No other call ends a hold, moves for a seat or deals.
    void tick(Seconds now);
    void close(Seconds now);

    /// Of those who have entered, the ones whose state the last call changed.
    std::vector<Viewer> changed() const;
    /// The transfers that may be paid so far in this round, and those that the last call added.
    std::vector<Transfer> transfers() const;
    std::vector<Transfer> new_transfers() const;
    /// Whether a round has been dealt, and has yet to be seen to end.
    bool in_play() const;
    /// When `tick` next has something to do, or kNever.
    Seconds wake_at() const;

    /// With the events from number `since` on. `Out` is json::Writer or json::TextWriter.
    template <class Out>
    void write_state(Out& out, Viewer player, std::int64_t since) const;

private:
    /// How far a match has come.
    struct Progress {
        std::int64_t round;
        std::size_t logged;
        bool closed;

        bool operator==(const Progress&) const = default;
    };

    Progress progress() const;
    Table& table() const { return *match_->table(); }
    const std::string& player_at(int seat) const {
        return match_->players()[static_cast<std::size_t>(seat)];
    }
    /// The round as it may be shown, with the answers that the room holds.
    Moment shown() const;
    bool is_bot(std::string_view name) const { return seat_of(settings_.bots, name).has_value(); }
    bool stays(std::string_view name) const {
        return seat_of(match_->next_players(), name).has_value();
    }
    bool has_seat(std::string_view name) const {
        return seat_of(match_->players(), name) || stays(name);
    }

    // room.cpp: the calls. Each checks its arguments, and then acts between `begin` and `finish`.
    void check_time(Seconds now) const;
    void check_person(std::string_view player) const;
    void begin(Seconds now);
    void follow_match();
    void finish();
    void tell(Viewer player);
    void tell_everyone();
    Action checked_answer(const Moment& held, int seat, std::string_view move,
                          std::int64_t prompt) const;
    void set_paused(bool paused);
    void seat_the_gathered();
    void free_seat(std::string_view player);

    // clocks.cpp: what happens by itself, and when.
    bool is_alone() const;
    bool is_paused() const;
    bool is_waited_for(std::string_view name) const;
    /// The person who, alone with bots, has yet to answer a claim.
    const std::string* lone_claimant(const Moment& moment) const;
    /// When the time of those who are waited for runs out, and when the step ends without them.
    Seconds deadline(const Moment& moment) const;
    Seconds step_ends() const;
    Seconds patience_ends(const Guest& guest) const;
    void give_up_on(Guest& guest);
    void start_step();
    void end_step();
    void end_hold();
    void move_for(int seat);

    Match* match_;
    RoomSettings settings_;  ///< `gather` is cleared at the first deal.
    Guests guests_;
    std::int32_t spectators_ = 0;  ///< Their connections.
    bool spectators_changed_ = false;

    Progress followed_;
    Seconds now_;
    Seconds step_began_;
    int served_ = 0;       ///< How many of the round's holds are over.
    bool alone_ = false;   ///< Throughout this step, one person has been alone with bots.
    bool paused_ = false;  ///< By that person.
    BySeat<Action> answers_ = Claim{}.answers;
    std::size_t paid_ = 0;         ///< How many of the round's transfers have been given out,
    std::size_t paid_before_ = 0;  ///< and how many before the last call.
};

/// Throws BadArgument, which calls it `name`, unless it is a time that a record can hold.
Seconds checked_time(Seconds time, std::string_view name);

}  // namespace chanfast
