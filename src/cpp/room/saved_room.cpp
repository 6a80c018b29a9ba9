// A saved room: its saved match, with one key more.
#include <cmath>
#include <string>

#include "base/keys.hpp"
#include "room/room.hpp"
#include "table/reading.hpp"

namespace chanfast {
namespace {

constexpr std::string_view kRoom = "the saved room";
constexpr Seconds kMicros = 1e6;

/// Rounded down, so that no clock seems to go backwards once it is read again.
std::int64_t micros(Seconds time) {
    const std::int64_t nearest = std::llround(time * kMicros);
    return static_cast<Seconds>(nearest) / kMicros > time ? nearest - 1 : nearest;
}

class Fields {
public:
    Fields(const json::Value& value, std::string_view what)
        : members_(value.object(what)), what_(what) {}

    const json::Value& operator[](std::string_view key) const {
        return required(members_, key, what_);
    }
    Seconds time(std::string_view key) const {
        return checked_time(static_cast<Seconds>((*this)[key].integer(key)) / kMicros, key);
    }
    std::int32_t count(const std::string& key, std::int32_t most) const {
        const std::int64_t number = read_number((*this)[key], key, 0);
        if (number > most) throw Error(Errc::BadRecord, key + " is over " + std::to_string(most));
        return static_cast<std::int32_t>(number);
    }

private:
    const json::Object& members_;
    std::string_view what_;
};

RoomSettings read_settings(const Fields& saved, const json::Value* stand_in) {
    RoomSettings settings{saved.time("turn"), saved.time("hold"), saved.time("grace"),
                          saved.time("vacate")};
    for (const json::Value& name : saved["bots"].array("bots"))
        settings.bots.push_back(name.string("each of bots"));
    settings.bot = bot_kind_with_key(saved["bot"].string("bot"));
    if (stand_in != nullptr) settings.stand_in = bot_kind_with_key(stand_in->string("stand_in"));
    settings.gather = saved["gather"].boolean("gather");
    return settings;
}

Guests read_guests(const json::Array& saved) {
    // Those who join the match itself are not held to the room's limit.
    if (saved.size() > kMostGuests + kMostPlayers)
        throw Error(Errc::BadRecord, "there are too many guests");
    Guests guests;
    for (const json::Value& each : saved) {
        const Fields fields(each, "a guest");
        const std::string& name = fields["player"].string("player");
        const auto presence = find_key<Presence>(kPresences, fields["presence"].string("presence"));
        const std::int32_t connections = fields.count("connections", kMostConnections);
        check_player(name);
        if (!presence || (presence == Presence::Here) != (connections != 0) ||
            find_guest(guests, name) != nullptr) {
            throw Error(Errc::BadRecord, "guests: " + quote(name) + " has no one presence");
        }
        guests.push_back(
            {name, fields.time("since"), connections, *presence, fields["ready"].boolean("ready")});
    }
    return guests;
}

}  // namespace

Room Room::from_record(Match& match, const json::Value& record, std::optional<Seconds> now) {
    const json::Value& own = required(record.object(kRoom), "room", kRoom);
    const Fields saved(own, kRoom);
    read_format(own.object(kRoom), kRoomFormat, kRoom);
    Room room(match, read_settings(saved, given(own.object(kRoom), "stand_in")), saved.time("now"));
    room.guests_ = read_guests(saved["guests"].array("guests"));
    room.spectators_ = saved.count("spectators", kMostConnections);
    room.step_began_ = saved.time("step_began");
    room.served_ = saved.count("served", room.table().holds());
    room.alone_ = saved["alone"].boolean("alone");
    room.paused_ = saved["paused"].boolean("paused") && !now;
    const auto transfers = static_cast<std::int32_t>(match.ledger().transfers().size());
    room.paid_ = room.paid_before_ = static_cast<std::size_t>(saved.count("paid", transfers));
    for (const auto& [player, move] : saved["answers"].object("answers")) {
        const std::optional<int> seat = seat_of(match.players(), player);
        const Action answer =
            read_at("answers", [&] { return parse_move(move.string(player)); }).action;
        if (!seat || answer < Action::Win || answer > Action::Skip)
            throw Error(Errc::BadRecord, "answers: " + quote(player) + " has no such answer");
        room.answers_[*seat] = answer;
    }
    room.follow_match();
    if (!now) return room;

    // The new clock may have any origin, and the time between the two counts against nobody.
    const Seconds then = std::exchange(room.now_, checked_time(*now, "now"));
    room.step_began_ = *now;
    room.spectators_ = 0;
    std::erase_if(room.guests_, [&](const Guest& guest) { return !room.has_seat(guest.name); });
    for (Guest& guest : room.guests_) {
        guest.connections = 0;
        // A server that stops drops its connections, and one that is down takes none back.
        if (guest.presence == Presence::Here || guest.presence == Presence::Dropped)
            guest.presence = room.is_bot(guest.name) ? Presence::Invited : Presence::Expected;
        const Seconds gone = guest.presence == Presence::Away ? then - guest.since : 0;
        guest.since = *now - std::min(gone, room.settings_.vacate);
    }
    return room;
}

void Room::write_record(json::Writer& out) const {
    Room room = *this;
    room.follow_match();

    out.begin_object();
    match_->write_members(out);
    out.key("room").begin_object();
    out.key("format").integer(kRoomFormat);
    out.key("turn").integer(micros(settings_.turn));
    out.key("hold").integer(micros(settings_.hold));
    out.key("grace").integer(micros(settings_.grace));
    out.key("vacate").integer(micros(settings_.vacate));
    json::write_strings(out.key("bots"), settings_.bots);
    out.key("bot").string(key_of(settings_.bot));
    settings_.stand_in ? out.key("stand_in").string(key_of(*settings_.stand_in))
                       : out.key("stand_in").null();
    out.key("gather").boolean(room.settings_.gather);

    out.key("now").integer(micros(now_));
    out.key("step_began").integer(micros(room.step_began_));
    out.key("served").integer(room.served_);
    out.key("alone").boolean(room.alone_);
    out.key("paused").boolean(room.paused_);
    out.key("paid").integer(static_cast<std::int64_t>(room.paid_));
    out.key("answers").begin_object();
    for (int seat = 0; seat < table().rules().seats; ++seat) {
        const Action answer = room.answers_[seat];
        if (answer != Action::None) out.key(player_at(seat)).string(key_of(answer));
    }
    out.end_object();

    out.key("spectators").integer(spectators_);
    out.key("guests").begin_array();
    for (const Guest& guest : room.guests_) {
        out.begin_object();
        out.key("player").string(guest.name);
        out.key("presence").string(kPresences.at(static_cast<std::size_t>(guest.presence)));
        out.key("since").integer(micros(guest.since));
        out.key("connections").integer(guest.connections);
        out.key("ready").boolean(guest.ready);
        out.end_object();
    }
    out.end_array();
    out.end_object();
    out.end_object();
}

}  // namespace chanfast
