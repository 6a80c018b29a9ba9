// A seat's events, read from the log. Later moves only ever add to them, and they are numbered
// without the entries that the seat may not see.
#include <string>

#include "table/table.hpp"
#include "table/writing.hpp"

namespace chanfast {
namespace {

using Kind = LogEntry::Kind;

template <class Out>
class EventWriter {
public:
    EventWriter(Out& out, const Moment& moment, int viewer, std::int64_t since)
        : out_(out), table_(*moment.table), state_(moment.state), viewer_(viewer), since_(since) {}

    void write(const Moment& moment) {
        out_.begin_array();
        deal_event();
        const Rules& rules = table_.rules();
        for (int seat = 0; rules.pot && rules.pot_ante != 0 && seat < rules.seats; ++seat) {
            pot_event(seat, rules.pot_ante, "ante");
        }
        Kind before = Kind::Opened;
        for (const LogEntry& entry : moment.log) {
            read(entry, before);
            before = entry.kind;
        }
        if (moment.is_over()) end_event();
        out_.end_array();
    }

private:
    void read(const LogEntry& entry, Kind before) {
        if (entry.is_public_move()) {
            tell_deferred();
            move_event(entry);
        } else if (entry.kind == Kind::Opened) {
            ++holds_;
        } else if (entry.kind == Kind::Pot) {
            pot_event(entry.seat, entry.points, entry.action == Action::Chiu ? "chiu" : "nhai");
        } else if (entry.kind == Kind::Answer) {
            return;
        } else if (before == Kind::Answer && entry.kind == Kind::Fault &&
                   entry.fault == Fault::BoU) {
            // When an answer is applied depends on who else was asked, so its fault is told only
            // when play is seen to go on.
            if (entry.seat == viewer_) deferred_ = &entry;
        } else if (entry.seat == viewer_ || !contains(kSecretFaults, entry.fault)) {
            fault_event(entry);
        }
    }

    void tell_deferred() {
        if (deferred_ != nullptr) fault_event(*deferred_);
        deferred_ = nullptr;
    }

    /// Counts an event, and if it is wanted, writes it with the members that `members` writes.
    template <class Members>
    void event(std::string_view type, Members members) {
        const std::int64_t number = count_++;
        if (number < since_) return;
        out_.begin_object();
        out_.key("number").integer(number);
        out_.key("type").word(type);
        out_.key("holds").integer(holds_);
        members();
        out_.end_object();
    }

    void deal_event() {
        event("deal", [&] {
            out_.key("version").integer(kViewVersion);
            write_seat(out_.key("viewer"), viewer_);
            out_.key("seats").integer(state_.seat_count);
            out_.key("dealer").integer(state_.dealer);
            write_seat(out_.key("thong"), state_.thong);
            write_card(out_.key("cai"), state_.cai);
            if (viewer_ == kNoSeat) {
                out_.key("hand").null();
            } else {
                write_cards(out_.key("hand"), dealt_cards(state_, table_.deck(), viewer_));
            }
        });
    }

    void move_event(const LogEntry& entry) {
        const Action verb = verb_of(entry.action);
        event(entry.kind == Kind::Return ? "return" : key_of(verb), [&] {
            out_.key("seat").integer(entry.seat);
            if (verb == Action::MakeCall) {
                write_call(out_.key("call"), state_.call, table_.rules());
                return;
            }
            write_card(out_.key("card"), entry.card);
            write_seat(out_.key("door"), entry.card == Card::None ? kNoSeat : entry.door);
            if (verb == Action::Eat) {
                write_card(out_.key("with"), card_of(entry.action));
            } else if (verb == Action::Draw || verb == Action::Pass) {
                out_.key("automatic").boolean(entry.kind == Kind::Automatic);
            } else if (verb == Action::Win) {
                write_shown(out_.key("hand"), state_, table_.rules());
            }
        });
    }

    void pot_event(int seat, int points, std::string_view cause) {
        event("pot", [&] {
            out_.key("seat").integer(seat);
            out_.key("points").integer(points);
            out_.key("for").word(cause);
        });
    }

    void fault_event(const LogEntry& entry) {
        event("fault", [&] {
            out_.key("seat").integer(entry.seat);
            write_fault_members(out_, entry.fault);
        });
    }

    void end_event() {
        tell_deferred();
        event("end", [&] {
            table_.write_result(out_.key("result"));
            write_by_seat(out_.key("hands"), state_,
                          [&](int seat) { write_cards(out_, state_.seats[seat].hand.concealed); });
            out_.key("answers").begin_array();
            for (const LogEntry& entry : table_.log()) {
                if (entry.kind != Kind::Answer) continue;
                out_.begin_object();
                out_.key("seat").integer(entry.seat);
                write_card(out_.key("card"), entry.card);
                out_.key("move").string(key_of(entry.action));
                out_.end_object();
            }
            out_.end_array();
        });
    }

    Out& out_;
    const Table& table_;
    const State& state_;
    int viewer_;
    std::int64_t since_;
    std::int64_t count_ = 0;
    int holds_ = 0;
    const LogEntry* deferred_ = nullptr;
};

}  // namespace

template <class Out>
void write_events(Out& out, const Moment& moment, int viewer, std::int64_t since) {
    if (since < 0) {
        throw Error(Errc::BadArgument, "since must be 0 or more, not " + quote_number(since));
    }
    EventWriter(out, moment, viewer, since).write(moment);
}

template void write_events(json::Writer&, const Moment&, int, std::int64_t);
template void write_events(json::TextWriter&, const Moment&, int, std::int64_t);

void Table::write_events(json::Writer& out, OptionalSeat seat, std::int64_t since) const {
    chanfast::write_events(out, moment(), seat ? checked_seat(*seat) : kNoSeat, since);
}

}  // namespace chanfast
