from eventcore.testing import check_released_logs


def test_released_logs_keep_working():
    check_released_logs("released")
