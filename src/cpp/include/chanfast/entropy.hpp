// The operating system's secure random source, for deals that nobody can predict.
#pragma once

#include "chanfast/random.hpp"

namespace chanfast {

/// `shuffled_deck` with every number taken from the operating system, not grown from a seed.
/// Throws std::system_error if the system has none to give.
Deck secret_deck();

}  // namespace chanfast
