index: {path: /, controller: App\ShopController::index}
show: {path: '/products/{id<\d+>}', controller: App\ShopController::show}
