// Stored rounds as rows: one for each round, or one for each move.
#include "eval/records.hpp"
#include "table/grounds.hpp"
#include "table/writing.hpp"

namespace chanfast::eval {
namespace {

/// Where the columns are such as `audit` reads, they have its names.
constexpr auto kRoundFields = after_place(std::to_array<Field>({
    {"rules", Type::Json},
    {"hand", Type::Text},
    {"card", Type::Text},
    {"source", Type::Text},
    {"thong", Type::Flag},
    {"dia_u", Type::Flag},
    {"pha_thien", Type::Flag},
    {"outcome", Type::Text},
    {"seat", Type::Small},
    {"cuoc", Type::Call},
    {"call", Type::Call},
    {"score", Type::Json, kJson},
    {"base", Type::Points, kTable | kArray},
    {"ga", Type::Points, kTable | kArray},
    {"total", Type::Points, kTable | kArray},
    {"payments", Type::Numbers},
    {"faults", Type::Json},
    {"pot_paid", Type::Numbers},
    {"takes_pot", Type::Flag},
    {"pot_taken", Type::Integer},
    {"grounds", Type::Json, kJson},
    {"lost_wins", Type::Numbers},
    {"differs", Type::Text},
    {"whole_record", Type::Json, kText},
}));

/// `hand`, `card` and `stock` are as the seat found them: its own, the open one, and those left.
constexpr auto kMoveFields = after_place(std::to_array<Field>({
    {"step", Type::Integer},
    {"seat", Type::Small},
    {"prompt", Type::Integer},
    {"move", Type::Text},
    {"hand", Type::Text},
    {"card", Type::Text},
    {"stock", Type::Small},
}));

void add_result(RowOfAnswers& row, const Table& table, const Result& result) {
    const auto& state = table.state();
    if (result.seat == kNoSeat) {
        row.skip_to("outcome").text(key_of(result.outcome)).skip();
    } else {
        const auto [card, source, thong, dia_u, pha_thien] = table.winning_occasion();
        row.hand(state.seats[result.seat].hand).card(card);
        row.text(kSources[static_cast<std::size_t>(source)]);
        row.flag(thong).flag(dia_u).flag(pha_thien);
        row.text(key_of(result.outcome)).number(result.seat);
    }
    row.call(result.held, table.rules()).call(state.call, table.rules());
    row.json([&](json::Writer& out) { write_score(out, result.score); });
    if (const std::optional<Score>& score = result.score) {
        row.number(score->base).number(score->ga).number(score->total);
    }
    const auto seats = static_cast<std::size_t>(table.rules().seats);
    row.skip_to("payments").numbers({result.payments.data(), seats});
    row.json([&](json::Writer& out) { write_faults(out, state.faults); });
    row.numbers({pot_paid(state, table.rules()).data(), seats}).flag(result.takes_pot);
    row.number(table.pot_taken(result));
    row.json([&](json::Writer& out) { write_grounds(out, grounds_of_result(table, result)); });
    std::vector<std::int32_t> lost;
    std::ranges::copy(table.lost_wins(), std::back_inserter(lost));
    row.numbers(lost);
}

class Replayer final : public RecordJob {
public:
    Replayer(Numbering numbering, bool moves)
        : RecordJob(moves ? std::span<const Field>(kMoveFields) : kRoundFields,
                    std::move(numbering)),
          moves_(moves) {}

private:
    void answer(const Record& record) override {
        std::int64_t step = 0;
        const auto add_move = [&](const Table& now, int seat, std::string_view move) {
            const auto& state = now.state();
            RowOfAnswers row = record.add_row();
            row.number(step++).number(seat).number(now.prompt(seat)).text(move);
            row.hand(state.seats[seat].hand)
                .card(state.open_card())
                .number(kStockSize - state.drawn);
        };
        const Table table = record.replay(moves_ ? add_move : Table::Watcher());
        std::string differs;
        for (const std::string& key : table.discrepancies())
            differs += (differs.empty() ? "" : ", ") + key;
        if (!differs.empty()) ++record.frame.findings["differs"].first;
        if (moves_) return;

        RowOfAnswers row = record.add_row();
        row.text(record.rules_text);
        if (const std::optional<Result> result = table.result()) add_result(row, table, *result);
        differs.empty() ? row.skip_to("differs").skip() : row.skip_to("differs").text(differs);
        row.json([&](json::Writer& out) { table.write_record(out); });
    }

    bool moves_;
};

}  // namespace

std::unique_ptr<Job> make_replayer(Numbering numbering, bool moves) {
    return std::make_unique<Replayer>(std::move(numbering), moves);
}

}  // namespace chanfast::eval
