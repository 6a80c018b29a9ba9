// The engine's objects that Java has handles to. They are listed here so that those which are left
// can be freed when the jar is unloaded, by which time no Java code of ours can run.
#pragma once

#include <jni.h>

#include <memory>
#include <mutex>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "chanfast.h"

namespace chanfast::jni {

class Owned {
public:
    /// It is never destroyed at exit, when threads may still be using it.
    static Owned& all() {
        static auto* const owned = new Owned;
        return *owned;
    }

    /// Takes an object over, and gives its address.
    template <class T>
    jlong add(T* object) {
        constexpr Free kFree = [](void* each) {
            std::get<void (*)(T*)>(kFrees)(static_cast<T*>(each));
        };
        const auto address = reinterpret_cast<jlong>(object);
        Object held(object, kFree);
        const std::scoped_lock lock(mutex_);
        objects_.emplace(address, std::move(held));
        return address;
    }

    void free(jlong address) {
        const std::scoped_lock lock(mutex_);
        objects_.erase(address);
    }

    void free_all() {
        const std::scoped_lock lock(mutex_);
        objects_ = Objects();
    }

private:
    using Free = void (*)(void*);
    using Object = std::unique_ptr<void, Free>;
    using Objects = std::unordered_map<jlong, Object>;

    static constexpr std::tuple kFrees{&chanfast_rules_free, &chanfast_packed_free,
                                       &chanfast_table_free, &chanfast_match_free,
                                       &chanfast_bot_free,   &chanfast_room_free};

    std::mutex mutex_;
    Objects objects_;
};

}  // namespace chanfast::jni
