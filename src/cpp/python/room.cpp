// Room. A move and a state as text, which a server asks for most, are raw CPython methods.
#include "room/room.hpp"

#include "python/bindings.hpp"
#include "python/match.hpp"

namespace chanfast::python {

struct PyRoom {
    py::object match;  ///< The two have one lock.
    Room room;
};

template <>
py::handle guard_of<PyRoom>(py::handle object) {
    return value_in<PyRoom>(object.ptr()).match;
}

}  // namespace chanfast::python

CHANFAST_BOXED(chanfast::python::PyRoom, "Room");

namespace chanfast::python {
namespace {

using namespace py::literals;

py::handle update_class;
Signature room_play_signature;
Signature state_json_signature;

Seconds to_seconds(py::handle object, std::string_view name) {
    if (PyFloat_Check(object.ptr())) return PyFloat_AsDouble(object.ptr());
    if (!is_integer(object)) wrong_type(name, "a number of seconds", object);
    return static_cast<Seconds>(to_integer(object, name));
}

Viewer to_viewer(py::handle object) {
    return object.is_none() ? Viewer() : to_text(object, "player");
}

Match& match_in(const py::object& match) { return value_in<Match>(match.ptr()); }

PyRoom make_room(const py::object& match, py::handle now, py::handle turn, py::handle hold,
                 py::handle grace, py::handle vacate, py::handle bots, py::handle bot,
                 py::handle stand_in, py::handle gather) {
    if (unbox<Match>(match) == nullptr) wrong_type("match", "a Match", match);
    RoomSettings settings{to_seconds(turn, "turn"),   to_seconds(hold, "hold"),
                          to_seconds(grace, "grace"), to_seconds(vacate, "vacate"),
                          to_players(bots, "bots"),   bot_kind_with_key(to_text(bot, "bot"))};
    if (!stand_in.is_none()) settings.stand_in = bot_kind_with_key(to_text(stand_in, "stand_in"));
    settings.gather = to_flag(gather, "gather");
    const Seconds start = to_seconds(now, "now");
    return {match, Room(*Locked<Match>(match), std::move(settings), start)};
}

PyRoom resumed_room(py::handle record, py::handle now) {
    const json::Value fields = to_json(record);
    const py::object match = box(Match::from_record(fields));
    const auto restart = now.is_none() ? std::nullopt : std::optional(to_seconds(now, "now"));
    return {match, Room::from_record(match_in(match), fields, restart)};
}

PyRoom copy_of(const PyRoom& self) {
    const py::object match = box(match_in(self.match).copy());
    return {match, Room(self.room, match_in(match))};
}

py::object update_of(const Room& room) {
    // Making a string runs no Python code, but making a tuple may, and that could use the room.
    const std::vector<Transfer> transfers = room.new_transfers();
    const std::vector<Viewer> changed = room.changed();
    std::vector<py::object> names(changed.size(), py::none());
    for (std::size_t i = 0; i < changed.size(); ++i) {
        if (const Viewer& name = changed[i]) names[i] = py::str(*name);
    }
    const py::tuple fields =
        py::make_tuple(py::make_tuple(from_items(std::move(names)), from_transfers(transfers)));
    // As tuple.__new__ would, since a named tuple's own is written in Python.
    PyObject* update = PyTuple_Type.tp_new(reinterpret_cast<PyTypeObject*>(update_class.ptr()),
                                           fields.ptr(), nullptr);
    if (update == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(update);
}

/// A method that takes a player and the time.
template <class Player>
auto with_player(void (Room::*method)(Player, Seconds)) {
    return [method](PyRoom& self, py::handle player, py::handle now) {
        if constexpr (std::same_as<Player, Viewer>) {
            (self.room.*method)(to_viewer(player), to_seconds(now, "now"));
        } else {
            (self.room.*method)(to_text(player, "player"), to_seconds(now, "now"));
        }
        return update_of(self.room);
    };
}

auto with_time(void (Room::*method)(Seconds)) {
    return [method](PyRoom& self, py::handle now) {
        (self.room.*method)(to_seconds(now, "now"));
        return update_of(self.room);
    };
}

PyObject* raw_room_play(PyObject* self, PyObject* const* args, Py_ssize_t count, PyObject* keys) {
    return guarded([&] {
        const auto [player, move, prompt, now] = room_play_signature.match<4>(args, count, keys);
        std::string spelled;
        if (const PyMove* made = unbox<PyMove>(move)) {
            const bool calls = made->move.action == Action::MakeCall;
            spelled = calls ? made->spoken : format_move(made->move);
        } else if (!is_text(move)) {
            wrong_type("move", "a Move or text", move);
        }
        const std::int64_t quoted = to_integer(prompt, "prompt");
        const Seconds time = to_seconds(now, "now");
        const Locked<PyRoom> own(self);
        own->room.play(to_text(player, "player"),
                       is_text(move) ? to_text(move, "the move") : spelled, quoted, time);
        return update_of(own->room);
    });
}

PyObject* raw_state_json(PyObject* self, PyObject* const* args, Py_ssize_t count, PyObject* keys) {
    return guarded([&] {
        const auto [player, since] = state_json_signature.match<2>(args, count, keys);
        const std::int64_t first = since ? to_integer(since, "since") : 0;
        json::TextWriter out(json::TextWriter::kForTheWire);
        Locked<PyRoom>(self)->room.write_state(out, to_viewer(player), first);
        return py::str(out.text());
    });
}

py::object state_of(const PyRoom& self, py::handle player, py::handle since) {
    // It reads a copy, because making Python objects can let other code play in the room.
    const std::int64_t first = to_integer(since, "since");
    Match match = match_in(self.match).copy();
    ObjectWriter out;
    Room(self.room, match).write_state<json::Writer>(out, to_viewer(player), first);
    return out.take();
}

void bind_calls(BoxedClass<PyRoom>& room) {
    static PyMethodDef play{
        "play", raw(raw_room_play), METH_FASTCALL | METH_KEYWORDS,
        "play($self, /, player, move, prompt, now)\n--\n\n"
        "Takes a player's move for the prompt of their view, or raises and changes nothing."};
    room_play_signature = {"play", {"player", "move", "prompt", "now"}, 4, 4};
    room.def_raw(play)
        .def("enter", with_player(&Room::enter), "player"_a, "now"_a,
             "A connection has come. None is a spectator.")
        .def("exit", with_player(&Room::exit), "player"_a, "now"_a, "A connection has gone.")
        .def("sit", with_player(&Room::sit), "player"_a, "now"_a,
             "Gives a player a bot's seat from the next round on, unless they have one.")
        .def("leave", with_player(&Room::leave), "player"_a, "now"_a,
             "Gives a player's seat to a bot from the next round on.")
        .def("ready", with_player(&Room::ready), "player"_a, "now"_a,
             "A player asks for the next deal.")
        .def("pause", with_player(&Room::pause), "player"_a, "now"_a,
             "Stops every clock, if this player is alone with bots.")
        .def("resume", with_player(&Room::resume), "player"_a, "now"_a,
             "Ends a pause. The turn or the hold has its whole time again.")
        .def("tick", with_time(&Room::tick), "now"_a,
             "Does all that is due: ends a hold, moves for a seat, or deals.")
        .def("close", with_time(&Room::close), "now"_a,
             "Ends the match and refunds the pot. A round that is not over is void.");
}

}  // namespace

void bind_room(py::module_& module) {
    update_class = from_types("Update");
    static PyMethodDef state_json{"state_json", raw(raw_state_json), METH_FASTCALL | METH_KEYWORDS,
                                  "state_json($self, /, player, since=0)\n--\n\n"
                                  "The same as `state`, as JSON text, and much sooner."};
    state_json_signature = {"state_json", {"player", "since"}, 2, 1};

    const RoomSettings usual;
    BoxedClass<PyRoom> room(
        module, "chanfast.Room",
        "Room(match, now=0.0, *, turn=30, hold=3, grace=15, vacate=300, bots=(), bot='planner', "
        "stand_in=None, gather=False)\n--\n\n"
        "A live table around a match: its holds, its clocks, and who is there.\n\n"
        "It has no clock of its own. Each call takes the time, in seconds, and returns an Update.");
    room.init(&make_room, "match"_a, "now"_a = 0.0, py::kw_only(), "turn"_a = usual.turn,
              "hold"_a = usual.hold, "grace"_a = usual.grace, "vacate"_a = usual.vacate,
              "bots"_a = py::tuple(), "bot"_a = key_of(usual.bot), "stand_in"_a = py::none(),
              "gather"_a = false)
        .property(
            "match", [](const PyRoom& self) { return self.match; },
            "The match. For the server alone, since it may be ahead of what players see.")
        .property(
            "wake_at",
            [](const PyRoom& self) {
                const Seconds time = self.room.wake_at();
                return time == kNever ? py::object(py::none()) : py::float_(time);
            },
            "When to call `tick` next, or None.")
        .property(
            "in_play", [](const PyRoom& self) { return self.room.in_play(); },
            "Whether a round has been dealt, and its players have yet to see it end.")
        .property(
            "transfers", [](const PyRoom& self) { return from_transfers(self.room.transfers()); },
            "This round's transfers that may be paid so far.")
        .def("state", &state_of, "player"_a, "since"_a = 0,
             "All that a player may know, with the round's events from number `since` on. None is "
             "a spectator.")
        .def_raw(state_json)
        .def(
            "record", [](const PyRoom& self) { return saved(self.room); },
            "The room and its match, ready for JSON. For the server alone.")
        .def_static("from_record", &resumed_room, "record"_a, "now"_a = py::none(),
                    "Resumes a room after a restart. With no time, it is just as it was saved.")
        .def("__copy__", &copy_of)
        .def("__deepcopy__", [](const PyRoom& self, py::handle /*memo*/) { return copy_of(self); })
        .def("__reduce__",
             [](const PyRoom& self) { return reduced(class_of<PyRoom>(), saved(self.room)); })
        .def("__repr__", [](const PyRoom& self) {
            return py::str("<Room in round {}>").format(match_in(self.match).round());
        });
    bind_calls(room);
}

}  // namespace chanfast::python
