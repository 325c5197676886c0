#include "ui/common/task.h"

#include "core/bytes/error.h"
#include "ui/common/dialogs.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>
#include <QVBoxLayout>

namespace rowsmith {
namespace {

using namespace std::chrono_literals;

/// Stays open after Cancel until the work has really stopped.
class ProgressDialog : public QDialog {
public:
    ProgressDialog(QWidget* parent, const QString& label, std::stop_source stop)
        : QDialog(parent), stop_(std::move(stop))
    {
        setWindowTitle(QCoreApplication::applicationName());
        auto* const bar = new QProgressBar;
        bar->setRange(0, 0);
        auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        // Keys typed ahead for the grid must not press it.
        buttons->button(QDialogButtonBox::Cancel)->setFocusPolicy(Qt::NoFocus);
        buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        auto* const layout = new QVBoxLayout(this);
        layout->addWidget(plainLabel(label));
        layout->addWidget(bar);
        layout->addWidget(buttons);
        setMinimumWidth(36 * fontMetrics().averageCharWidth());
    }

    void reject() override
    {
        stop_.request_stop();
        typed_.clear();
    }

    /// Keys that were typed meanwhile go where they were meant to, once the caller has finished.
    void passOnKeys(QWidget* window)
    {
        for (const std::shared_ptr<QKeyEvent>& key : std::exchange(typed_, {})) {
            QTimer::singleShot(0, window, [key, window] {
                if (QApplication::activeModalWidget() == nullptr && window->focusWidget() != nullptr) {
                    QCoreApplication::sendEvent(window->focusWidget(), key.get());
                }
            });
        }
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Escape) {
            reject();
        } else if (!event->modifiers().testFlag(Qt::ControlModifier)) {
            typed_.push_back(
                std::make_shared<QKeyEvent>(QEvent::KeyPress, event->key(), event->modifiers(), event->text()));
        }
    }
    bool focusNextPrevChild(bool /*next*/) override { return false; }

private:
    std::stop_source stop_;
    std::vector<std::shared_ptr<QKeyEvent>> typed_;
};

} // namespace

void waitWithProgress(QWidget* parent, const QString& label, std::stop_source stop,
                      const std::function<bool(std::chrono::milliseconds)>& isDoneAfter)
{
    if (isDoneAfter(20ms)) {
        return;
    }
    QTimer poll;
    QEventLoop unseenWait;
    bool isDone = false;
    QObject::connect(&poll, &QTimer::timeout, &unseenWait, [&] {
        isDone = isDone || isDoneAfter(0ms);
        if (isDone) {
            unseenWait.quit();
        }
    });
    poll.start(1ms);
    {
        // Too soon for a dialog, but the window paints. Input waits, and nothing that a dialog holds off can start.
        QDialog standIn(parent);
        standIn.setAttribute(Qt::WA_DontShowOnScreen);
        standIn.setModal(true);
        standIn.show();
        QTimer::singleShot(100ms, &standIn, [&] { unseenWait.quit(); });
        unseenWait.exec(QEventLoop::ExcludeUserInputEvents);
    }
    if (isDone) {
        return;
    }
    ProgressDialog dialog(parent, label, std::move(stop));
    QObject::connect(&poll, &QTimer::timeout, &dialog, [&] {
        if (isDone) {
            dialog.accept();
        }
    });
    dialog.exec();
    dialog.passOnKeys(parent->window());
}

bool attempt(QWidget* parent, const QString& failureSummary, const std::function<void()>& action)
{
    try {
        action();
        return true;
    } catch (const Cancelled&) {
        return false;
    } catch (const std::bad_alloc&) {
        showError(parent, failureSummary, QObject::tr("There is not enough memory."));
    } catch (const Error& error) {
        showError(parent, failureSummary, error.what() == error.cause() ? asSentence(error.what()) : error.what());
    } catch (const std::exception& error) {
        showError(parent, failureSummary, error.what());
    }
    return false;
}

} // namespace rowsmith
