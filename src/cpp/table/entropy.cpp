#include "chanfast/entropy.hpp"

#include <array>
#include <system_error>

#ifdef _WIN32
#define NOMINMAX
#include <windows.h>
// windows.h must come first.
#include <bcrypt.h>
#pragma comment(lib, "bcrypt")
#else
#include <sys/random.h>
#include <sys/types.h>
#include <unistd.h>

#include <cerrno>
#endif

namespace chanfast {
namespace {

/// 256 bytes: the most that getentropy gives at once, and that getrandom never cuts short.
using Block = std::array<std::uint32_t, 64>;

void fill(Block& block) {
    constexpr const char* kFailure = "the operating system gave no random bytes";
#ifdef _WIN32
    const NTSTATUS status = BCryptGenRandom(nullptr, reinterpret_cast<PUCHAR>(block.data()),
                                            sizeof block, BCRYPT_USE_SYSTEM_PREFERRED_RNG);
    if (status < 0) throw std::system_error(status, std::system_category(), kFailure);
#elif defined(__linux__)
    while (getrandom(block.data(), sizeof block, 0) < 0) {
        if (errno != EINTR) throw std::system_error(errno, std::generic_category(), kFailure);
    }
#else
    if (getentropy(block.data(), sizeof block) != 0) {
        throw std::system_error(errno, std::generic_category(), kFailure);
    }
#endif
}

/// A generator for `below`, which reads only the high half of each output.
class SystemRandom {
public:
    std::uint64_t operator()() {
        if (left_ == 0) {
            fill(block_);
            left_ = block_.size();
        }
        return std::uint64_t{block_[--left_]} << 32;
    }

private:
    Block block_{};
    std::size_t left_ = 0;
};

}  // namespace

Deck secret_deck() {
    SystemRandom random;
    return shuffled_deck(random);
}

}  // namespace chanfast
