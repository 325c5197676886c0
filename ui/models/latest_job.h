#pragma once

#include <QObject>

#include <functional>
#include <future>
#include <thread>

namespace rowsmith {

/// Background work of which only the newest request matters. Starting one cancels those before it.
class LatestJob : public QObject {
    Q_OBJECT

public:
    using Completion = std::function<void()>;
    /// Runs on another thread, so it must hold snapshots. What it returns runs on this object's thread.
    using Work = std::function<Completion(const std::stop_token&)>;

    using QObject::QObject;

    void start(Work work);
    void cancel();
    bool isRunning() const { return thread_.joinable(); }
    /// Blocks until the newest work is done and its completion has run.
    void wait();
    /// The same, but only if it is done within a few milliseconds. That saves painting a pane twice.
    void waitBriefly();

signals:
    void runningChanged(bool running);
    void failed(const QString& message);

private:
    void launch();
    void collect();

    Work next_;
    Completion completion_;
    unsigned launches_ = 0;
    std::future<void> finished_;
    /// Last, so that it is joined before the rest is destroyed.
    std::jthread thread_;
};

} // namespace rowsmith
