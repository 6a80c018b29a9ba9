// Rooms.
#include "room/room.hpp"

#include <span>

#include "capi/values.hpp"

struct chanfast_room {
    std::shared_ptr<chanfast::Match> match;
    chanfast::Room room;
};

using namespace chanfast;
using namespace chanfast::capi;

namespace {

auto& to_room(auto* room) { return at(room, "room").room; }

Viewer to_viewer(const char* player) { return player != nullptr ? Viewer(player) : Viewer(); }

}  // namespace

int32_t chanfast_room_new(chanfast_match* match, double now, double turn, double hold, double grace,
                          double vacate, const char** bots, int32_t count, int32_t bot,
                          int32_t stand_in, int32_t gather, chanfast_room** room,
                          chanfast_error* error) {
    return guarded(error, [&] {
        chanfast_room*& out = at(room, "room");
        const std::shared_ptr<Match>& shared = at(match, "match").match;
        RoomSettings settings{turn, hold, grace, vacate, {}, bot_kind_with_code(bot)};
        const auto size = static_cast<std::size_t>(within(count, 0, kMostBots, "count"));
        for (const char* name : std::span(size != 0 ? &at(bots, "bots") : bots, size))
            settings.bots.emplace_back(text_at(name, "each of bots"));
        if (stand_in != CHANFAST_NONE) settings.stand_in = bot_kind_with_code(stand_in);
        settings.gather = gather != 0;
        out = new chanfast_room{shared, Room(*shared, std::move(settings), now)};
    });
}

int32_t chanfast_room_load(const char* json, const double* now, chanfast_room** room,
                           chanfast_error* error) {
    return guarded(error, [&] {
        chanfast_room*& out = at(room, "room");
        const json::Value record = json::parse(text_at(json, "json"));
        const auto match = std::make_shared<Match>(Match::from_record(record));
        const auto restart = now != nullptr ? std::optional(*now) : std::nullopt;
        out = new chanfast_room{match, Room::from_record(*match, record, restart)};
    });
}

int32_t chanfast_room_save(const chanfast_room* room, char* json, int64_t capacity, int64_t* needed,
                           chanfast_error* error) {
    return guarded_json(json, capacity, needed, error,
                        [&](json::Writer& out) { to_room(room).write_record(out); });
}

void chanfast_room_free(chanfast_room* room) { delete room; }

int32_t chanfast_room_match(chanfast_room* room, chanfast_match** match, chanfast_error* error) {
    return guarded(error, [&] {
        chanfast_match*& out = at(match, "match");
        out = new chanfast_match{at(room, "room").match};
    });
}

int32_t chanfast_room_enter(chanfast_room* room, const char* player, double now,
                            chanfast_error* error) {
    return guarded(error, [&] { to_room(room).enter(to_viewer(player), now); });
}

int32_t chanfast_room_exit(chanfast_room* room, const char* player, double now,
                           chanfast_error* error) {
    return guarded(error, [&] { to_room(room).exit(to_viewer(player), now); });
}

int32_t chanfast_room_sit(chanfast_room* room, const char* player, double now,
                          chanfast_error* error) {
    return guarded(error, [&] { to_room(room).sit(text_at(player, "player"), now); });
}

int32_t chanfast_room_leave(chanfast_room* room, const char* player, double now,
                            chanfast_error* error) {
    return guarded(error, [&] { to_room(room).leave(text_at(player, "player"), now); });
}

int32_t chanfast_room_ready(chanfast_room* room, const char* player, double now,
                            chanfast_error* error) {
    return guarded(error, [&] { to_room(room).ready(text_at(player, "player"), now); });
}

int32_t chanfast_room_pause(chanfast_room* room, const char* player, double now,
                            chanfast_error* error) {
    return guarded(error, [&] { to_room(room).pause(text_at(player, "player"), now); });
}

int32_t chanfast_room_resume(chanfast_room* room, const char* player, double now,
                             chanfast_error* error) {
    return guarded(error, [&] { to_room(room).resume(text_at(player, "player"), now); });
}

int32_t chanfast_room_play(chanfast_room* room, const char* player, const char* move,
                           int64_t prompt, double now, chanfast_error* error) {
    return guarded(error, [&] {
        to_room(room).play(text_at(player, "player"), text_at(move, "move"), prompt, now);
    });
}

int32_t chanfast_room_tick(chanfast_room* room, double now, chanfast_error* error) {
    return guarded(error, [&] { to_room(room).tick(now); });
}

int32_t chanfast_room_close(chanfast_room* room, double now, chanfast_error* error) {
    return guarded(error, [&] { to_room(room).close(now); });
}

int32_t chanfast_room_update(const chanfast_room* room, char* json, int64_t capacity,
                             int64_t* needed, chanfast_error* error) {
    return guarded(error, [&] {
        json::TextWriter out(json::TextWriter::kForTheWire);
        out.begin_object();
        out.key("changed").begin_array();
        for (const Viewer& player : to_room(room).changed())
            player ? out.string(*player) : out.null();
        out.end_array();
        write_transfers(out.key("transfers"), to_room(room).new_transfers());
        out.end_object();
        put_text(out.text(), json, capacity, needed);
    });
}

int32_t chanfast_room_wake_at(const chanfast_room* room, double* time, chanfast_error* error) {
    return guarded(error, [&] { at(time, "time") = to_room(room).wake_at(); });
}

int32_t chanfast_room_in_play(const chanfast_room* room, int32_t* in_play, chanfast_error* error) {
    return guarded(error, [&] { at(in_play, "in_play") = to_room(room).in_play() ? 1 : 0; });
}

int32_t chanfast_room_state(const chanfast_room* room, const char* player, int64_t since,
                            char* json, int64_t capacity, int64_t* needed, chanfast_error* error) {
    return guarded(error, [&] {
        json::TextWriter out(json::TextWriter::kForTheWire);
        to_room(room).write_state(out, to_viewer(player), since);
        put_text(out.text(), json, capacity, needed);
    });
}

int32_t chanfast_room_transfers(const chanfast_room* room, char* json, int64_t capacity,
                                int64_t* needed, chanfast_error* error) {
    return guarded_json(json, capacity, needed, error, [&](json::Writer& out) {
        write_transfers(out, to_room(room).transfers());
    });
}
