// What the readers of records and of saved matches share.
#pragma once

#include <string>
#include <string_view>

#include "base/json.hpp"

namespace chanfast {

/// Throws BadRecord if the key is missing from `object`, which is `what`.
inline const json::Value& required(const json::Object& object, std::string_view key,
                                   std::string_view what) {
    if (const json::Value* value = json::find(object, key)) return *value;
    throw Error(Errc::BadRecord, std::string(what) + " has no " + quote(key));
}

/// Null if the key is missing or null: stores and JSON writers turn either into the other.
inline const json::Value* given(const json::Object& object, std::string_view key) {
    const json::Value* value = json::find(object, key);
    return value == nullptr || value->is<std::nullptr_t>() ? nullptr : value;
}

inline std::int64_t read_format(const json::Object& object, int newest, std::string_view what) {
    const std::int64_t format = required(object, "format", what).integer("format");
    if (format > newest) {
        throw Error(Errc::NewerFormat, "format: " + std::string(what) + " is in format " +
                                           quote_number(format) + ", and this release reads " +
                                           std::to_string(newest) + ": upgrade chanfast");
    }
    if (format < 1) throw Error(Errc::BadRecord, "format: there is no " + quote_number(format));
    return format;
}

/// The most that a saved total or round number may be: what every JSON reader holds exactly.
inline constexpr std::int64_t kMaxSaved = (std::int64_t{1} << 53) - 1;

inline std::int64_t read_number(const json::Value& value, const std::string& place,
                                std::int64_t least) {
    const std::int64_t number = value.integer(place);
    if (number < least || number > kMaxSaved) {
        throw Error(Errc::BadRecord, place + ": " + quote_number(number) + " is out of range");
    }
    return number;
}

/// Calls `read`, and names `place` in any error from it.
template <class Read>
auto read_at(std::string_view place, Read read) {
    try {
        return read();
    } catch (const Error& error) {
        throw Error(error.code, std::string(place) + ": " + error.what());
    }
}

}  // namespace chanfast
