// Stored rounds as rows: one for each round, or one for each move.
#include <algorithm>

#include "base/keys.hpp"
#include "eval/job.hpp"
#include "table/reading.hpp"
#include "table/table.hpp"
#include "table/writing.hpp"
#include "text/text.hpp"

namespace chanfast::eval {
namespace {

/// Where the columns are such as `audit` reads, they have its names.
constexpr auto kRoundFields = std::to_array<Field>({
    {"file", Type::Text},
    {"line", Type::Integer},
    {"record", Type::Integer},
    {"rules", Type::Text},
    {"hand", Type::Text},
    {"card", Type::Text},
    {"source", Type::Text},
    {"thong", Type::Flag},
    {"dia_u", Type::Flag},
    {"pha_thien", Type::Flag},
    {"outcome", Type::Text},
    {"seat", Type::Byte},
    {"cuoc", Type::Call},
    {"call", Type::Call},
    {"score", Type::Text, kJson},
    {"base", Type::Points, kTable | kArray},
    {"ga", Type::Points, kTable | kArray},
    {"total", Type::Points, kTable | kArray},
    {"payments", Type::Numbers},
    {"faults", Type::Text},
    {"pot_paid", Type::Numbers},
    {"takes_pot", Type::Flag},
    {"pot_taken", Type::Integer},
    {"lost_wins", Type::Numbers},
    {"differs", Type::Text},
    {"whole_record", Type::Text, kText},
});

/// `hand`, `card` and `stock` are as the seat found them: its own, the open one, and those left.
constexpr auto kMoveFields = std::to_array<Field>({
    {"file", Type::Text},
    {"line", Type::Integer},
    {"record", Type::Integer},
    {"step", Type::Integer},
    {"seat", Type::Byte},
    {"prompt", Type::Integer},
    {"move", Type::Text},
    {"hand", Type::Text},
    {"card", Type::Text},
    {"stock", Type::Byte},
});

/// Fills a row of the output, field by field.
class RowOfAnswers {
public:
    RowOfAnswers(Frame& frame, std::uint32_t origin) : frame_(frame) {
        frame.origins.push_back(origin);
        text(frame.file);
        frame.unit == "line" ? number(frame.places[origin]) : nulls(1);
        number(frame.before + origin + 1);
    }

    RowOfAnswers& add(Value value) {
        frame_.answers[next_++].set(frame_.origins.size() - 1, value);
        return *this;
    }
    RowOfAnswers& number(std::int64_t number) { return add(Value::of(Kind::Integer, number)); }
    RowOfAnswers& text(std::string_view lasting) { return add(Value::of(Kind::Text, lasting)); }
    RowOfAnswers& kept(std::string text) { return add(frame_.keep(Kind::Text, std::move(text))); }
    RowOfAnswers& card(Card card) { return card == Card::None ? nulls(1) : kept(short_form(card)); }
    RowOfAnswers& numbers(std::span<const std::int32_t> all) {
        return add(frame_.keep(Kind::Numbers,
                               {reinterpret_cast<const char*>(all.data()), all.size_bytes()}));
    }
    RowOfAnswers& flag(bool holds) { return add(Value::of(Kind::Flag, holds ? 1 : 0)); }
    RowOfAnswers& nulls(std::size_t count) {
        while (count-- != 0) add(Value::null());
        return *this;
    }
    template <class Write>
    RowOfAnswers& json(const Write& write) {
        json::TextWriter out;
        write(out);
        return add(out.text() == "null" ? Value::null() : frame_.keep(Kind::Json, out.text()));
    }
    void skip_to(std::string_view name) {
        while (frame_.answers[next_].name != name) nulls(1);
    }

private:
    Frame& frame_;
    std::size_t next_ = 0;
};

void add_result(RowOfAnswers& row, Frame& frame, const Table& table, const Result& result) {
    const State& state = table.state();
    if (result.seat == kNoSeat) {
        row.nulls(6).text(key_of(result.outcome)).nulls(1);
    } else {
        const auto [card, source, thong, dia_u, pha_thien] = table.winning_occasion();
        row.kept(format_hand(state.seats[result.seat].hand)).card(card);
        row.text(kSources[static_cast<std::size_t>(source)])
            .flag(thong)
            .flag(dia_u)
            .flag(pha_thien);
        row.text(key_of(result.outcome)).number(result.seat);
    }
    row.add(frame.keep(result.held, table.rules())).add(frame.keep(state.call, table.rules()));
    row.json([&](json::Writer& out) { write_score(out, result.score); });
    if (const std::optional<Score>& score = result.score) {
        row.number(score->base).number(score->ga).number(score->total);
    } else {
        row.nulls(3);
    }
    const auto seats = static_cast<std::size_t>(table.rules().seats);
    row.numbers({result.payments.data(), seats});
    row.json([&](json::Writer& out) { write_faults(out, state.faults); });
    row.numbers({pot_paid(state, table.rules()).data(), seats}).flag(result.takes_pot);
    row.number(table.pot_taken(result));
    std::vector<std::int32_t> lost;
    std::ranges::copy(table.lost_wins(), std::back_inserter(lost));
    row.numbers(lost);
}

/// A preset's name if that says the same, since all the fields take 700 bytes.
Value rules_in_short(const Rules& rules, Value given) {
    for (const std::string_view name : kPresets) {
        if (rules == preset(name)) return Value::of(Kind::Text, name);
    }
    return given;
}

/// It may be the server's own, in any form.
json::Value carried_result(Value value) {
    try {
        return tree_of(value);
    } catch (const Error&) {
        return {};
    }
}

/// A row as a record, and apart from it its rules, which many rows share.
std::pair<json::Value, Value> record_in(std::span<const Series* const> inputs, std::uint32_t row) {
    json::Object members;
    Value rules;
    for (const Series* column : inputs) {
        const std::string& key = column->name;
        const Value value = tidied((*column)[row]);
        // A table has every key in every row, but only thông can be null in a record.
        if (!value.is_given() && (key != "thong" || value.kind == Kind::Absent)) continue;
        if (key == "rules") {
            rules = value;
        } else if (key == "table" || key == "result") {
            members.push_back({key, key == "result" ? carried_result(value) : json::Value{}});
        } else {
            members.push_back({key, read_at(key, [&] { return tree_of(value); })});
        }
    }
    if (json::find(members, "table") != nullptr && json::find(members, "deck") == nullptr) {
        throw Error(Errc::BadRecord,
                    "this is a saved match, not the record of a round: Match.from_record opens it, "
                    "and its key 'table' has the record of its last round");
    }
    read_format(members, kRecordFormat, "the record");
    return {{std::move(members)}, rules};
}

class Replayer final : public Job {
public:
    explicit Replayer(bool moves)
        : Job(moves ? std::span<const Field>(kMoveFields) : kRoundFields), moves_(moves) {}

    bool reads(std::string_view name) const override {
        return find_key<int>(kRecordKeys, name) || name == "table";
    }

private:
    void answer(Frame& frame, Form form) override {
        std::vector<const Series*> inputs;
        for (Series& column : frame.columns) {
            if (reads(column.name)) inputs.push_back(&column);
            if (find_key<int>(kRecordKeys, column.name) && column.name != "result")
                column.label.clear();
        }
        for (std::uint32_t row = 0; row < frame.rows(); ++row) {
            const std::size_t done = frame.origins.size();
            try {
                if (!frame.problems[row]) replay(frame, form, inputs, row);
            } catch (const Error& problem) {
                frame.refuse(row, problem);
            }
            if (!frame.problems[row]) continue;
            frame.origins.resize(done);
            for (Series& answer : frame.answers) answer.values.resize(done);
            RowOfAnswers{frame, row};
        }
        if (frame.file.empty()) frame.answers[0].label.clear();
        // A record's own key may have the name of a column that is not written.
        for (Series& answer : frame.answers) answer.name = answer.label;
    }

    void replay(Frame& frame, Form form, std::span<const Series* const> inputs, std::uint32_t row) {
        const auto [record, given_rules] = record_in(inputs, row);
        const Rules* rules = nullptr;
        if (const Value given = given_rules; given.is_given())
            rules = read_at("rules", [&] { return &rules_in(given); });

        std::int64_t step = 0;
        const auto add_move = [&](const Table& now, int seat, std::string_view move) {
            const State& state = now.state();
            RowOfAnswers out(frame, row);
            out.number(step++).number(seat).number(now.prompt(seat)).kept(std::string(move));
            out.kept(format_hand(state.seats[seat].hand)).card(state.open_card());
            out.number(kStockSize - state.drawn);
        };
        const Table table = Table::from_record(record, rules, moves_ ? add_move : Table::Watcher());
        std::string differs;
        for (const std::string& key : table.discrepancies())
            differs += (differs.empty() ? "" : ", ") + key;
        if (!differs.empty()) ++findings_["differs"].first;
        if (moves_) return;

        RowOfAnswers out(frame, row);
        if (form != kText) out.add(rules_in_short(table.rules(), given_rules));
        const std::optional<Result> result = table.result();
        if (result && form != kText) add_result(out, frame, table, *result);
        out.skip_to("differs");
        differs.empty() ? out.nulls(1) : out.kept(std::move(differs));
        if (form == kText) out.json([&](json::Writer& text) { table.write_record(text); });
    }

    bool moves_;
};

}  // namespace

std::unique_ptr<Job> make_replayer(bool moves) { return std::make_unique<Replayer>(moves); }

}  // namespace chanfast::eval
