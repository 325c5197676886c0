#pragma once

#include <memory>
#include <mutex>

namespace rowsmith {

/// A value worked out on first use, from any thread.
template <typename T>
class Lazy {
public:
    template <typename Make>
    const T& get(Make make) const
    {
        const std::scoped_lock lock(mutex_);
        if (!value_) {
            value_ = std::make_unique<const T>(make());
        }
        return *value_;
    }

private:
    mutable std::mutex mutex_;
    mutable std::unique_ptr<const T> value_;
};

} // namespace rowsmith
