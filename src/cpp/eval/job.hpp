// What is done with each row: its hand is judged, its call and payment audited, or it is replayed.
#pragma once

#include <set>
#include <span>

#include "eval/typing.hpp"

namespace chanfast::eval {

/// What one run asks of a job.
struct Order {
    Form form = kTable;
    std::vector<std::string> answers;  ///< The names of those that are wanted.
    bool brief = false;                ///< A row that is scored gets no groups, distance or waits.
    bool keep_going = false;
};

/// A job remembers what it has read, so each thread needs its own.
class Job {
public:
    virtual ~Job() = default;

    /// Whether `run` needs the values of a column with this name.
    virtual bool reads(std::string_view name) const = 0;
    /// Whether the output has such a column.
    virtual bool keeps(std::string_view /*name*/) const { return true; }
    /// The role of such a column, or an empty text.
    virtual std::string_view role_of(std::string_view name) const {
        return reads(name) ? name : "";
    }
    /// Its answers, and last those that a bad row gets.
    std::span<const Field> fields() const { return fields_; }

    /// Adds the answers. A bad row has only its error, and unless the order is to keep going, the
    /// output ends before it.
    void run(Frame& frame, const Order& order);
    /// The keys of the house pictures in the job's own rules, and in those of a frame's rows.
    std::set<std::string> house_keys(const Frame& frame);

protected:
    explicit Job(std::span<const Field> fields, Rules rules = {});

    /// Sets the origins and the answers that are wanted.
    virtual void answer(Frame& frame, const Order& order) = 0;

    struct KnownRules {
        Rules rules;
        std::string text;  ///< A preset's name if that says the same, or else JSON.
    };
    /// A preset or a mapping of fields. The reference holds for the rest of the frame.
    const KnownRules& rules_in(const Cell& cell);

    /// For a row that names none.
    Rules rules_;

private:
    void forget_if_full();

    std::vector<Field> fields_;
    // A log names few sets of rules, and reading one costs more than answering a row.
    std::map<std::string, KnownRules, std::less<>> known_rules_;
};

/// What the columns that a judge reads stand for. Each is also its column's usual name.
inline constexpr auto kRoles = std::to_array<std::string_view>(
    {"hand", "melds", "card", "source", "thong", "dia_u", "pha_thien", "rules", "call", "paid"});

struct Judging {
    Rules rules;
    /// Other names for some roles. An empty name means that no column has the role.
    std::map<std::string, std::string> columns;
    Numbering numbering;
    bool audit = false;
    bool only_wrong = false;
};

std::unique_ptr<Job> make_judge(Judging settings);
/// It gives a row for each round, or for each move.
std::unique_ptr<Job> make_replayer(Numbering numbering, bool moves);

}  // namespace chanfast::eval
