from service.catalog import OPERATIONS


def test_a_handler_is_in_its_features_operations():
    for name, operation in OPERATIONS.items():
        service, features, _, module, *_ = operation.handler.__module__.split(".")
        assert (service, features, module) == ("service", "features", "operations"), name
