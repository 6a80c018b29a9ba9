#include "capi/boundary.hpp"

#include <cstring>
#include <limits>
#include <new>
#include <span>
#include <utility>

#include "hand/score.hpp"
#include "table/fault.hpp"
#include "table/grounds.hpp"

namespace chanfast::capi {
namespace {

struct BufferTooSmall : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// It allocates nothing, since memory may be what ran out.
std::int32_t describe(chanfast_error* error, std::int32_t status, std::string_view message) {
    if (error == nullptr) return status;
    *error = {status, CHANFAST_NONE, CHANFAST_NONE, CHANFAST_NONE, {}};
    std::size_t length = std::min(message.size(), sizeof error->message - 1);
    const auto continues_a_character = [](char byte) { return (byte & 0xC0) == 0x80; };
    while (length > 0 && length < message.size() && continues_a_character(message[length])) {
        --length;
    }
    message.copy(error->message, length);
    return status;
}

/// The reason and its particulars follow the message's NUL, as JSON, so that the struct needs no
/// room of its own for them. Without room or memory for that, the reason is "other".
void append_reason(chanfast_error& error, const Error& thrown) try {
    json::TextWriter out;
    out.begin_object();
    out.key("reason").word(thrown.reason);
    write_particulars(out.key("particulars"), thrown.particulars);
    out.end_object();
    const std::span rest = std::span(error.message).subspan(std::strlen(error.message) + 1);
    if (out.text().size() < rest.size()) std::ranges::copy(out.text(), rest.begin());
} catch (const std::bad_alloc&) {
    return;
}

/// Takes the text up to the next NUL, if there is one.
std::string_view take_text(std::string_view& texts) {
    const std::string_view first = texts.substr(0, texts.find('\0'));
    texts.remove_prefix(std::min(first.size() + 1, texts.size()));
    return first;
}

std::int32_t describe(chanfast_error* error, const Error& thrown) {
    const std::int32_t status =
        describe(error, static_cast<std::int32_t>(thrown.code), thrown.what());
    if (error == nullptr) return status;
    if (thrown.fault) error->fault = static_cast<std::int32_t>(*thrown.fault);
    if (thrown.row) error->row = static_cast<std::int64_t>(*thrown.row);
    if (thrown.position) error->position = static_cast<std::int64_t>(*thrown.position);
    append_reason(*error, thrown);
    return status;
}

std::string_view key_with_code(std::int32_t kind, std::int32_t code) {
    const auto up_to = [code](auto last) {
        return static_cast<decltype(last)>(within(code, 0, static_cast<int>(last), "code"));
    };
    switch (within(kind, 0, CHANFAST_KEY_FAULT, "kind")) {
        case CHANFAST_KEY_SOURCE: return kSources[static_cast<std::size_t>(source_with_code(code))];
        case CHANFAST_KEY_CUOC: return key_of(up_to(static_cast<Cuoc>(kCuocCount - 1)));
        case CHANFAST_KEY_FAULT: return key_of(up_to(static_cast<Fault>(kFaultCount - 1)));
        default: break;
    }
    switch (within(code, CHANFAST_INTERNAL, CHANFAST_BAD_FILE, "code")) {
        case CHANFAST_BUFFER_TOO_SMALL: return "buffer_too_small";
        case CHANFAST_OUT_OF_MEMORY: return "out_of_memory";
        case CHANFAST_INTERNAL: return "internal";
        default: return key_of(static_cast<Errc>(code));
    }
}

}  // namespace

std::int32_t report_exception(chanfast_error* error) noexcept {
    try {
        throw;
    } catch (const Error& thrown) {
        return describe(error, thrown);
    } catch (const BufferTooSmall& thrown) {
        return describe(error, CHANFAST_BUFFER_TOO_SMALL, thrown.what());
    } catch (const std::bad_alloc&) {
        return describe(error, CHANFAST_OUT_OF_MEMORY, "out of memory");
    } catch (const std::exception& thrown) {
        return describe(error, CHANFAST_INTERNAL, thrown.what());
    } catch (...) {
        return describe(error, CHANFAST_INTERNAL, "an unknown exception");
    }
}

void refuse_null(std::string_view name) {
    throw Error(Errc::BadArgument, std::string(name) + " must not be NULL");
}

void refuse_range(std::string_view name, std::int64_t value, std::int64_t least,
                  std::int64_t most) {
    throw Error(Errc::BadArgument, std::string(name) + " must be from " + std::to_string(least) +
                                       " to " + std::to_string(most) + ", not " +
                                       std::to_string(value));
}

void make_room(std::size_t count, const void* buffer, std::int64_t capacity, std::int64_t* needed) {
    within(capacity, 0, std::numeric_limits<std::int64_t>::max(), "capacity");
    if (capacity != 0 && buffer == nullptr) refuse_null("a buffer with a capacity");
    if (needed != nullptr) *needed = static_cast<std::int64_t>(count);
    if (std::cmp_greater(count, capacity)) {
        throw BufferTooSmall("the buffer needs a capacity of " + std::to_string(count) + ", not " +
                             std::to_string(capacity));
    }
}

void put_text(std::string_view text, char* buffer, std::int64_t capacity, std::int64_t* needed) {
    make_room(text.size() + 1, buffer, capacity, needed);
    buffer[text.copy(buffer, text.size())] = '\0';
}

}  // namespace chanfast::capi

using namespace chanfast::capi;

int32_t chanfast_interface() { return CHANFAST_INTERFACE; }

const char* chanfast_version() { return CHANFAST_VERSION; }

int32_t chanfast_error_describe(const chanfast_error* failure, char* json, int64_t capacity,
                                int64_t* needed, chanfast_error* error) {
    namespace format = chanfast::json;
    return guarded_json(json, capacity, needed, error, [&](format::Writer& out) {
        std::string_view texts(at(failure, "failure").message, sizeof failure->message);
        out.begin_object();
        out.key("code").word(key_with_code(CHANFAST_KEY_STATUS, failure->status));
        out.key("message").string(take_text(texts));
        const std::string_view more = take_text(texts);
        const format::Value why =
            format::parse(more.empty() ? R"({"reason":"other","particulars":{}})" : more);
        for (const auto& [key, value] : why.object("failure")) format::write(out.key(key), value);
        out.end_object();
    });
}

int32_t chanfast_key(int32_t kind, int32_t code, char* text, int64_t capacity, int64_t* needed,
                     chanfast_error* error) {
    return guarded(error, [&] { put_text(key_with_code(kind, code), text, capacity, needed); });
}
