#include "ui/models/latest_job.h"

#include "core/bytes/system.h"

#include <utility>

namespace rowsmith {

void LatestJob::start(Work work)
{
    cancel();
    next_ = std::move(work);
    if (!isRunning()) {
        launch();
        emit runningChanged(true);
    }
}

void LatestJob::cancel()
{
    next_ = nullptr;
    thread_.request_stop();
}

void LatestJob::wait()
{
    while (isRunning()) {
        collect();
    }
}

void LatestJob::waitBriefly()
{
    if (isRunning() && finished_.wait_for(std::chrono::milliseconds(3)) == std::future_status::ready) {
        collect();
    }
}

void LatestJob::launch()
{
    std::promise<void> finishing;
    finished_ = finishing.get_future();
    thread_ = std::jthread([this, work = std::exchange(next_, nullptr), launch = ++launches_,
                            finishing = std::move(finishing)](const std::stop_token& stop) mutable {
        system::lowerThreadPriority();
        try {
            completion_ = work(stop);
        } catch (const std::exception& error) {
            completion_ = [this, message = QString(error.what())] { emit failed(message); };
        }
        finishing.set_value();
        QMetaObject::invokeMethod(this, [this, launch] {
            if (launch == launches_ && isRunning()) {
                collect();
            }
        });
    });
}

void LatestJob::collect()
{
    const bool cancelled = thread_.get_stop_token().stop_requested();
    thread_.join();
    const Completion completion = std::exchange(completion_, nullptr);
    if (next_) {
        launch();
        return;
    }
    emit runningChanged(false);
    if (!cancelled) {
        completion();
    }
}

} // namespace rowsmith
