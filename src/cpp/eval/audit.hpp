// Holding what a log says was called and paid against what was right.
#pragma once

#include <unordered_map>

#include "eval/job.hpp"
#include "table/settlement.hpp"

namespace chanfast::eval {

struct Verdict {
    Outcome outcome;
    int called;  ///< The call's total.
    int due;     ///< From each other seat.
    std::optional<bool> paid_right;

    bool is_right() const { return outcome == Outcome::Won && paid_right.value_or(true); }
};

class Auditor {
public:
    /// Judges a win that holds `held`, and counts what is wrong. It takes cells that have been
    /// tidied. Without a `call`, every cước was called.
    Verdict judge(const Score& held, const Cell* call, const Cell& paid, const Rules& rules,
                  Findings& findings);

private:
    Call read(const Cell& call, const Call& held, const Rules& rules);

    // A log has few different calls, and reading one costs more than all the rest of its row.
    std::unordered_map<std::string, Call> known_;
    std::string key_;
};

}  // namespace chanfast::eval
