#pragma once

#include <QString>

#include <functional>
#include <future>
#include <stop_token>

class QWidget;

namespace rowsmith {

/// Returns once `isDoneAfter` says so. If that is not at once, the window keeps painting behind a progress dialog
/// whose Cancel button asks `stop` to stop.
void waitWithProgress(QWidget* parent, const QString& label, std::stop_source stop,
                      const std::function<bool(std::chrono::milliseconds)>& isDoneAfter);

/// Work that the user waits for. It starts at once on another thread, and takes a stop token.
template <typename Result>
class Task {
public:
    template <typename Work>
    explicit Task(Work work) : future_(std::async(std::launch::async, std::move(work), stop_.get_token()))
    {
    }

    /// Throws what the work threw, Cancelled included.
    Result await(QWidget* parent, const QString& label)
    {
        waitWithProgress(parent, label, stop_, [this](std::chrono::milliseconds time) {
            return future_.wait_for(time) == std::future_status::ready;
        });
        return future_.get();
    }

private:
    std::stop_source stop_;
    std::future<Result> future_;
};

/// Runs an action of the user's, and shows its error if it fails. Returns whether it was carried through.
bool attempt(QWidget* parent, const QString& failureSummary, const std::function<void()>& action);

} // namespace rowsmith
