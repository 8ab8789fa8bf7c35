<?php

#[AllowDynamicProperties, Native('IncompleteObject')]
final class __PHP_Incomplete_Class {}
